"""One table of everything that can be asked for. The menus, the shortcuts and the shortcut sheet all come from it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from core.scene.examples import EXAMPLES
from core.scene.scene import Hideable, Overlay
from gui.dialogs import help
from gui.files.real_examples import REAL_EXAMPLES
from gui.keys import HIDING_KEYS, KEYS, TAB_KEYS, in_native_keys
from gui.panels.stage import TABS
from gui.shell.lesson_actions import lessons_menu
from gui.shell.menus import Action, Keys, Menu, shortcuts
from gui.shell.setting_controls import nudge_setting
from gui.shell.workspace import Workspace
from gui.state.playback import FASTEST
from gui.state.sweep import nudged
from gui.words.notation import PRESET_TITLES, RATE_TITLES, in_use
from gui.words.templates import tr

CANVAS_GESTURES = [
    ("Click", "Add a point of the chosen class"),
    ("Right-click", "Add one of the other class"),
    ("Shift+click", "Change a point's class"),
    ("Drag", "Move a point or the view; slide the line by its middle, turn it by an end"),
    ("Drag, Ctrl+arrows", "On the surface: turn it"),
    ("Wheel, pinch", "Zoom"),
    ("Double-click", "On an axis or the key: type names and ranges"),
    ("Ctrl+Shift+arrows", "Move the crosshair"),
    ("Enter", "Use the tool at the crosshair; with Shift, for the other class"),
    ("Alt+arrows", "Drag what is under the crosshair"),
    ("Ctrl+arrows", "Pan"),
    ("Delete", "Erase the point under the crosshair"),
]
_OVERLAYS: dict[Overlay, str] = {
    "optimum": "The optimum's line",
    "max-margin": "The max-margin line",
    "least-squares": "The least-squares fit",
    "contours": "Contours of {p}",
    "weights": "The weight vector",
    "trail": "A trail of earlier boundaries",
    "pull": "Points sized by their pull |{p} − y|",
    "growth": "The norm's growth in ln t",
    "band": "The 95% band, with one feature",
    "fit-table": "The best fit's table",
}


_HIDEABLE: dict[Hideable, str] = {
    "sentence": "The sentence",
    "optimum": "The optimum",
    "numbers": "The numbers",
    "boundary": "The boundary and its shading",
    "curves": "The curves",
}


def menus(w: Workspace) -> list[Menu]:
    return [_file(w), _edit(w), _run(w), _examples(w), lessons_menu(w), _view(w), _help(w)]


def _each_figure(w: Workspace, act: Callable[..., object]) -> Callable[[], list[Action]]:
    return lambda: [
        Action(figure.accessibleName(), partial(act, figure)) for figure in w.stage.figures() if figure.isVisible()
    ]


def _file(w: Workspace) -> Menu:
    opener, exporter = w.documents.opener, w.documents.exporter

    def recent() -> list[Action]:
        return [Action(path.name, partial(opener.open, path)) for path in w.documents.chooser.recent]

    def recoverable() -> list[Action]:
        return [
            Action(draft.description, partial(opener.recover, draft)) for draft in w.documents.autosave.recoverable()
        ]

    exports: list[Action | Menu] = [
        Action("All plots (PNG, SVG, PDF)…", partial(exporter.picture, w.stage), ["Ctrl+E"]),
        Menu("One panel", listed=_each_figure(w, exporter.picture)),
        Action("Animation (GIF)…", exporter.animation),
        Action("Numbered frames (PNG)…", exporter.frames),
        Action("History (CSV)…", exporter.history),
        Action("Points with predictions (CSV)…", exporter.points),
        Action("Python script…", exporter.script),
        Action("The scene…", partial(w.documents.saver.ask, w.documents.saver.scene)),
    ]
    return Menu("&File", [
        Action("New", opener.new, [Keys.New]),
        Action("Open…", opener.ask, [Keys.Open]),
        Menu("Open recent", listed=recent),
        Menu("Recover unsaved work", listed=recoverable),
        Action("Choose columns…", opener.choose_columns),
        None,
        Action("Save", w.documents.saver.save, [Keys.Save]),
        Action("Save as…", w.documents.saver.ask, ["Ctrl+Shift+S"]),
        Menu("Export", exports),
        None,
        Action("Quit", lambda: w.window().close(), ["Ctrl+Q"]),
    ])  # fmt: skip


def _edit(w: Workspace) -> Menu:
    session, tools = w.session, w.tools

    def travel(text: str, keys: Keys, back: bool) -> Action:
        def label() -> str:
            return f": {change[0]}" if (change := w.undoable(back)) else ""

        return Action(text, partial(w.travel, back), [keys], enabled=label, detail=label)

    return Menu("&Edit", [
        travel("Undo", Keys.Undo, back=True),
        travel("Redo", Keys.Redo, back=False),
        None,
        Action("Paste cells", w.documents.opener.paste, [Keys.Paste]),
        Menu("Copy panel", listed=_each_figure(w, w.documents.exporter.copy_picture)),
        Action("Copy the step's table", w.documents.exporter.copy_step_table, [Keys.Copy]),
        None,
        *(
            Action(tr("Class {n}", n=k), partial(tools.choose_class, bool(k)), KEYS[name])
            for k, name in enumerate(("class 0", "class 1"))
        ),
        Action("Spray", partial(tools.toggle, "spray"), KEYS["spray"], lambda: tools.tool == "spray"),
        Action("Erase", partial(tools.toggle, "erase"), KEYS["erase"], lambda: tools.tool == "erase"),
        Action("Flip a point's class", partial(tools.toggle, "flip"), KEYS["flip"], lambda: tools.tool == "flip"),
        Action("A new case", w.stage.plane.toggle_case, ["K"], lambda: bool(session.scene.view.case)),
        Action("Swap the classes", session.swap_classes, enabled=lambda: len(session.scene.data)),
        Action("Names and ranges…", w.show_names, ["F2"]),
        Action("Points…", w.show_points, ["Ctrl+T"]),
        Action("Clear", session.clear),
    ])  # fmt: skip


def _run(w: Workspace) -> Menu:
    session, playback = w.session, w.playback

    def has_probabilities() -> bool:
        return session.scene.settings.has.probabilities

    def nudge(direction: int) -> None:
        session.adjust(threshold=nudged(session.scene.threshold, direction))

    def step_keys(arrow: str, other: str) -> Callable[[], list[str]]:
        return lambda: [arrow] * (not w.arrows_turn_cards) + ["Shift+" + arrow, "Shift+" + other]

    return Menu("&Run", [
        Action("Play or pause", playback.toggle, KEYS["play"]),
        Action("One step", partial(playback.step, 1), step_keys(KEYS["step"][0], "Down")),
        Action("One step back", partial(playback.step, -1), step_keys(KEYS["step back"][0], "Up")),
        Action("Restart", playback.restart, KEYS["restart"]),
        Action("Go to the best fit", session.go_to_best_fit, KEYS["best fit"]),
        Action("Fastest speed", playback.toggle_fastest, KEYS["fastest"], lambda: playback.speed == FASTEST),
        None,
        Menu("Rate and penalty", [
            Action("A lower learning rate", partial(nudge_setting, session, "learning_rate", -1), ["<"]),
            Action("A higher learning rate", partial(nudge_setting, session, "learning_rate", 1), [">"]),
            Action("A weaker penalty", partial(nudge_setting, session, "l2", -1), ["("]),
            Action("A stronger penalty", partial(nudge_setting, session, "l2", 1), [")"]),
        ]),
        Action("Race against ten times the rate", playback.race, ["Shift+R"]),
        None,
        Action("Lower the threshold", partial(nudge, -1), KEYS["lower threshold"], enabled=has_probabilities),
        Action("Raise the threshold", partial(nudge, 1), KEYS["raise threshold"], enabled=has_probabilities),
        Action("Sweep the threshold", w.sweep.toggle, ["W"], enabled=has_probabilities),
        None,
        Action("Pin this run", session.pin, KEYS["pin"], enabled=lambda: len(session.scene.data)),
        Action("Clear pins", session.unpin, KEYS["unpin"], enabled=lambda: session.scene.pins),
        Action("Apply the remedy", w.stage.verdict.apply_remedy, ["A"]),
        Action("More settings…", w.toolbar.show_more, KEYS["more"]),
    ])  # fmt: skip


def _examples(w: Workspace) -> Menu:
    made = [Action(example.title, partial(w.load_example, name)) for name, example in EXAMPLES.items()]
    real = [Action(example.title, partial(w.load_example, name)) for name, example in REAL_EXAMPLES.items()]
    return Menu("E&xamples", [*made, None, *real, None, Action("Size and noise…", w.show_example_dialog)])


def _view(w: Workspace) -> Menu:
    session, appearance, canvas = w.session, w.appearance, w.stage.plane.canvas

    def switch(text: str, name: str, keys: Sequence[str] = ()) -> Action:
        return Action(text, partial(session.toggle_view, name), keys, lambda: getattr(session.scene.view, name))

    def overlay(name: Overlay) -> Action:
        return Action(
            tr(_OVERLAYS[name]),
            partial(session.toggle_overlay, name),
            checked=lambda: name in session.scene.view.overlays,
        )

    def hide(part: Hideable, key: int) -> Action:
        return Action(
            tr("Hide {part}", part=tr(_HIDEABLE[part]).lower()),
            lambda: session.adjust_view(hidden=session.scene.view.hidden ^ {part}),
            [HIDING_KEYS[key - 1]],
            lambda: not session.frame.shows(part),
        )

    def theme(name: str, text: str) -> Action:
        return Action(text, partial(appearance.set_theme, name), checked=lambda: appearance.theme == name)

    def notations(key: str, titles: Mapping[Any, str]) -> list[Action]:
        def choice(value: str) -> Action:
            return Action(titles[value], partial(w.choose_notation, key, value), checked=lambda: value in in_use())

        return [choice(value) for value in titles]

    tabs = [
        Action(title, partial(session.show_tab, tab), [TAB_KEYS[k - 1]])
        for k, (tab, title) in enumerate(TABS.items(), 1)
    ]
    return Menu("&View", [
        Menu("Tab", tabs),
        Menu("Zoom and axes", [
            Action("Fit the points", partial(session.adjust_view, bounds=None), KEYS["fit the points"]),
            Action("Zoom in", partial(canvas.zoom, 1.25), ["+", "="]),
            Action("Zoom out", partial(canvas.zoom, 0.8), ["-"]),
            switch("Equal axis scales", "equal_scales"),
            switch("Logarithmic step axis", "log_steps", KEYS["log steps"]),
            switch("Logarithmic loss axis", "log_loss", KEYS["log loss"]),
        ]),
        None,
        Action(tr("The surface of {p}"), w.stage.plane.toggle_surface, KEYS["surface"], lambda: canvas.tilted),
        Action(
            "The surface edge-on", w.stage.plane.toggle_edge_on, ["Shift+T"],
            lambda: canvas.tilted and session.scene.view.edge_on,
        ),
        None,
        *map(overlay, _OVERLAYS),
        Menu("Hide", [hide(part, key) for key, part in enumerate(_HIDEABLE, 1)]),
        Action("Show all", partial(session.adjust_view, hidden=frozenset()), ["H"]),
        None,
        Action("Pointer", partial(w.tools.toggle, "pointer"), ["O"], lambda: w.tools.tool == "pointer"),
        Action("Pen", partial(w.tools.toggle, "pen"), ["D"], lambda: w.tools.tool == "pen"),
        Action("Blank screen", w.blank.cover, ["B", "."]),
        None,
        Action("Enlarge or put back", w.stage.toggle_enlarged, ["Z"], lambda: w.stage.enlarged is not None),
        Menu("Enlarge", listed=_each_figure(w, w.stage.enlarge)),
        Action("Presentation mode", appearance.toggle_presenting, KEYS["present"], lambda: appearance.presenting),
        Action("Back to the usual window", w.step_out, ["Esc"]),
        Menu("Text size", [
            Action("Larger text", w.enlarge_text, ["Ctrl++", "Ctrl+="]),
            Action("Smaller text", partial(appearance.change_text_size, -1), ["Ctrl+-"]),
            Action("Usual text size", partial(appearance.change_text_size, 0), ["Ctrl+0"]),
        ]),
        Menu("Notation", [*notations("notation", PRESET_TITLES), None, *notations("rate_symbol", RATE_TITLES)]),
        Menu("Theme", [theme("system", "As the system"), theme("light", "Light"), theme("dark", "Dark")]),
    ])  # fmt: skip


def _help(w: Workspace) -> Menu:
    def show_keys() -> None:
        help.show_shortcuts(
            w, {"Canvas": [(in_native_keys(keys), does) for keys, does in CANVAS_GESTURES], **shortcuts(menus(w))}
        )

    def show_about() -> None:
        from gui.dialogs.about import About

        About(w).show()

    return Menu("&Help", [
        Action("Keys and gestures", show_keys, ["F1", "?"]),
        Action("About Logit Lab", show_about),
    ])  # fmt: skip
