"""One table of everything that can be asked for. The menus, the shortcuts and the shortcut sheet all come from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from core.phrases import Phrase
from core.scene.examples import EXAMPLES
from core.scene.scene import Hideable, Overlay
from gui.files.real_examples import REAL_EXAMPLES
from gui.keys import HIDING_KEYS, KEYS, TAB_KEYS, in_native_keys
from gui.panels.stage import TABS
from gui.shell.lesson_actions import lessons_menu
from gui.shell.menus import Action, Keys, Menu, shortcuts
from gui.shell.setting_controls import nudge_setting
from gui.shell.workspace import Workspace
from gui.state.playback import FASTEST
from gui.state.sweep import nudged
from gui.state.tools import Tool
from gui.words import language
from gui.words.notation import PRESET_TITLES, RATE_TITLES, in_use
from gui.words.templates import tr

CANVAS_GESTURES = [
    (Phrase("Click"), Phrase("Add a point of the chosen class")),
    (Phrase("Right-click"), Phrase("Add one of the other class")),
    (Phrase("Shift+click"), Phrase("Change a point's class")),
    (Phrase("Drag"), Phrase("Move a point or the view; slide the line by its middle, turn it by an end")),
    (Phrase("Drag, Ctrl+arrows"), Phrase("On the surface: turn it")),
    (Phrase("Wheel, pinch"), Phrase("Zoom")),
    (Phrase("Double-click"), Phrase("On an axis or the key: type names and ranges")),
    (Phrase("Ctrl+Shift+arrows"), Phrase("Move the crosshair")),
    (Phrase("Enter"), Phrase("Use the tool at the crosshair; with Shift, for the other class")),
    (Phrase("Alt+arrows"), Phrase("Drag what is under the crosshair")),
    (Phrase("Ctrl+arrows"), Phrase("Pan")),
    (Phrase("Delete key"), Phrase("Erase the point under the crosshair")),
]
_OVERLAYS: dict[Overlay, str] = {
    "optimum": Phrase("The optimum's line"),
    "max-margin": Phrase("The max-margin line"),
    "least-squares": Phrase("The least-squares fit"),
    "contours": Phrase("Contours of {p}"),
    "weights": Phrase("The weight vector"),
    "trail": Phrase("A trail of earlier boundaries"),
    "pull": Phrase("Points sized by their pull |{p} − y|"),
    "growth": Phrase("The norm's growth in ln t"),
    "band": Phrase("The 95% band, with one feature"),
    "fit-table": Phrase("The best fit's table"),
}


_HIDEABLE: dict[Hideable, str] = {
    "sentence": Phrase("Hide the sentence"),
    "optimum": Phrase("Hide the optimum"),
    "numbers": Phrase("Hide the numbers"),
    "boundary": Phrase("Hide the boundary and its shading"),
    "curves": Phrase("Hide the curves"),
}

_ASKED_FOR_OFTEN: tuple[Overlay, ...] = ("contours", "least-squares")
_EXAMPLE_GROUPS = {
    Phrase("Hard cases"): ("barely-separable", "touching", "outlier", "off-centre", "badly-scaled"),
    Phrase("Curved boundaries"): ("xor", "ring", "overfitting"),
    Phrase("Decisions"): ("imbalanced", "screening", "overconfident"),
}
_THEMES = {"system": Phrase("As the system"), "light": Phrase("Light"), "dark": Phrase("Dark")}


def menus(w: Workspace) -> list[Menu]:
    return [_file(w), _edit(w), _run(w), _examples(w), lessons_menu(w), _view(w), _help(w)]


def _each_figure(w: Workspace, act: Callable[..., object]) -> Callable[[], list[Action]]:
    return lambda: [
        Action(figure.accessibleName(), partial(act, figure)) for figure in w.stage.figures() if figure.isVisible()
    ]


def _tool(w: Workspace, text: str, tool: Tool, keys: Sequence[str]) -> Action:
    return Action(text, partial(w.tools.toggle, tool), keys, lambda: w.tools.tool == tool)


def _file(w: Workspace) -> Menu:
    opener, exporter = w.documents.opener, w.documents.exporter

    def recent() -> list[Action]:
        return [Action(path.name, partial(opener.open, path)) for path in w.documents.chooser.recent]

    def recoverable() -> list[Action]:
        return [
            Action(draft.description, partial(opener.recover, draft)) for draft in w.documents.autosave.recoverable()
        ]

    exports: list[Action | Menu] = [
        Action(tr("All plots (PNG, SVG, PDF)…"), partial(exporter.picture, w.stage), ["Ctrl+E"]),
        Menu(tr("One panel"), listed=_each_figure(w, exporter.picture)),
        Action(tr("Animation (GIF)…"), exporter.animation),
        Action(tr("Numbered frames (PNG)…"), exporter.frames),
        Action(tr("History (CSV)…"), exporter.history),
        Action(tr("Points with predictions (CSV)…"), exporter.points),
        Action(tr("Python script…"), exporter.script),
        Action(tr("The scene…"), partial(w.documents.saver.ask, w.documents.saver.scene)),
    ]
    return Menu(tr("&File"), [
        Action(tr("New"), opener.new, [Keys.New]),
        Action(tr("Open…"), opener.ask, [Keys.Open]),
        Menu(tr("Open recent"), listed=recent),
        Menu(tr("Recover unsaved work"), listed=recoverable),
        Action(tr("Choose columns…"), opener.choose_columns),
        None,
        Action(tr("Save"), w.documents.saver.save, [Keys.Save]),
        Action(tr("Save as…"), w.documents.saver.ask, ["Ctrl+Shift+S"]),
        Menu(tr("Export"), exports),
        None,
        Action(tr("Quit"), lambda: w.window().close(), ["Ctrl+Q"]),
    ])  # fmt: skip


def _edit(w: Workspace) -> Menu:
    session, tools = w.session, w.tools

    def travel(text: str, keys: Keys, back: bool) -> Action:
        def label() -> str:
            return change[0] if (change := w.undoable(back)) else ""

        return Action(text, partial(w.travel, back), [keys], enabled=label, detail=label)

    return Menu(tr("&Edit"), [
        travel(tr("Undo"), Keys.Undo, back=True),
        travel(tr("Redo"), Keys.Redo, back=False),
        None,
        Action(tr("Paste cells"), w.documents.opener.paste, [Keys.Paste]),
        Menu(tr("Copy panel"), listed=_each_figure(w, w.documents.exporter.copy_picture)),
        Action(tr("Copy the step's table"), w.documents.exporter.copy_step_table, [Keys.Copy]),
        None,
        Menu(tr("Tool"), [
            *(
                Action(tr("Class {k}", k=k), partial(tools.choose_class, bool(k)), KEYS[name])
                for k, name in enumerate(("class 0", "class 1"))
            ),
            _tool(w, tr("Spray"), "spray", KEYS["spray"]),
            _tool(w, tr("Erase"), "erase", KEYS["erase"]),
            _tool(w, tr("Flip a point's class"), "flip", KEYS["flip"]),
        ]),
        Action(tr("A new case"), w.stage.plane.toggle_case, ["K"], lambda: bool(session.scene.view.case)),
        Action(tr("Swap the classes"), session.swap_classes, enabled=lambda: len(session.scene.data)),
        Action(tr("Names and ranges…"), w.show_names, ["F2"]),
        Action(tr("Points…"), w.show_points, ["Ctrl+T"]),
        Action(tr("Clear"), session.clear),
    ])  # fmt: skip


def _run(w: Workspace) -> Menu:
    session, playback = w.session, w.playback

    def has_probabilities() -> bool:
        return session.scene.settings.has.probabilities

    def nudge(direction: int) -> None:
        session.adjust(threshold=nudged(session.scene.threshold, direction))

    def step_keys(arrow: str, other: str) -> Callable[[], list[str]]:
        return lambda: [arrow] * (not w.arrows_turn_cards) + ["Shift+" + arrow, "Shift+" + other]

    return Menu(tr("&Run"), [
        Action(tr("Play or pause"), playback.toggle, KEYS["play"]),
        Action(tr("One step"), partial(playback.step, 1), step_keys(KEYS["step"][0], "Down")),
        Action(tr("One step back"), partial(playback.step, -1), step_keys(KEYS["step back"][0], "Up")),
        Action(tr("Restart"), playback.restart, KEYS["restart"]),
        Action(tr("Go to the best fit"), session.go_to_best_fit, KEYS["best fit"]),
        Action(tr("Fastest speed"), playback.toggle_fastest, KEYS["fastest"], lambda: playback.speed == FASTEST),
        None,
        Menu(tr("Rate and penalty"), [
            Action(tr("A lower learning rate"), partial(nudge_setting, session, "learning_rate", -1), ["<"]),
            Action(tr("A higher learning rate"), partial(nudge_setting, session, "learning_rate", 1), [">"]),
            Action(tr("A weaker penalty"), partial(nudge_setting, session, "l2", -1), ["("]),
            Action(tr("A stronger penalty"), partial(nudge_setting, session, "l2", 1), [")"]),
        ]),
        Menu(tr("Threshold"), [
            Action(tr("Lower the threshold"), partial(nudge, -1), KEYS["lower threshold"], enabled=has_probabilities),
            Action(tr("Raise the threshold"), partial(nudge, 1), KEYS["raise threshold"], enabled=has_probabilities),
            Action(tr("Sweep the threshold"), w.sweep.toggle, ["W"], enabled=has_probabilities),
        ]),
        Menu(tr("Compare"), [
            Action(tr("Race against ten times the rate"), playback.race, ["Shift+R"]),
            Action(tr("Pin this run"), session.pin, KEYS["pin"], enabled=lambda: len(session.scene.data)),
            Action(tr("Clear pins"), session.unpin, KEYS["unpin"], enabled=lambda: session.scene.pins),
        ]),
        None,
        Action(tr("Apply the remedy"), w.stage.verdict.apply_remedy, ["A"]),
        Action(tr("More settings…"), w.toolbar.show_more, KEYS["more"]),
    ])  # fmt: skip


def _examples(w: Workspace) -> Menu:
    def entries(names: Iterable[str]) -> list[Action]:
        titles = {name: example.title for name, example in (EXAMPLES | REAL_EXAMPLES).items()}
        return [Action(tr(titles[name]), partial(w.load_example, name)) for name in names]

    grouped = {name for names in _EXAMPLE_GROUPS.values() for name in names}
    return Menu(tr("E&xamples"), [
        *entries(name for name in EXAMPLES if name not in grouped),
        *(Menu(tr(title), entries(names)) for title, names in _EXAMPLE_GROUPS.items()),
        None,
        *entries(REAL_EXAMPLES),
        None,
        Action(tr("Size and noise…"), w.show_example_dialog),
    ])  # fmt: skip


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
            tr(_HIDEABLE[part]),
            lambda: session.adjust_view(hidden=session.scene.view.hidden ^ {part}),
            [HIDING_KEYS[key - 1]],
            lambda: not session.frame.shows(part),
        )

    def theme(name: str) -> Action:
        return Action(tr(_THEMES[name]), partial(appearance.set_theme, name), checked=lambda: appearance.theme == name)

    def notations(key: str, titles: Mapping[Any, str]) -> list[Action]:
        def choice(value: str) -> Action:
            return Action(tr(titles[value]), partial(w.choose_notation, key, value), checked=lambda: value in in_use())

        return [choice(value) for value in titles]

    def languages() -> list[Action]:
        def choice(code: str, name: str) -> Action:
            return Action(
                name, partial(w.wording.choose, "language", code), checked=lambda: w.wording.chosen("language") == code
            )

        return [
            choice("system", tr("As the system")),
            *(choice(code, language.name_of(code)) for code in language.codes()),
        ]

    tabs = [
        Action(tr(title), partial(session.show_tab, tab), [TAB_KEYS[k - 1]])
        for k, (tab, title) in enumerate(TABS.items(), 1)
    ]
    return Menu(tr("&View"), [
        Menu(tr("Tab"), tabs),
        Menu(tr("Zoom and axes"), [
            Action(tr("Fit the points"), partial(session.adjust_view, bounds=None), KEYS["fit the points"]),
            Action(tr("Zoom in"), partial(canvas.zoom, 1.25), ["+", "="]),
            Action(tr("Zoom out"), partial(canvas.zoom, 0.8), ["-"]),
            switch(tr("Equal axis scales"), "equal_scales"),
            switch(tr("Logarithmic step axis"), "log_steps", KEYS["log steps"]),
            switch(tr("Logarithmic loss axis"), "log_loss", KEYS["log loss"]),
        ]),
        None,
        Action(tr("The surface of {p}"), w.stage.plane.toggle_surface, KEYS["surface"], lambda: canvas.tilted),
        Action(
            tr("The surface edge-on"), w.stage.plane.toggle_edge_on, ["Shift+T"],
            lambda: canvas.tilted and session.scene.view.edge_on,
        ),
        *map(overlay, _ASKED_FOR_OFTEN),
        Menu(tr("Other overlays"), [overlay(name) for name in _OVERLAYS if name not in _ASKED_FOR_OFTEN]),
        Menu(tr("Hide"), [
            *(hide(part, key) for key, part in enumerate(_HIDEABLE, 1)),
            Action(tr("Show all"), partial(session.adjust_view, hidden=frozenset()), ["H"]),
        ]),
        None,
        Action(tr("Presentation mode"), appearance.toggle_presenting, KEYS["present"], lambda: appearance.presenting),
        Menu(tr("For the room"), [
            _tool(w, tr("Pointer"), "pointer", ["O"]),
            _tool(w, tr("Pen"), "pen", ["D"]),
            Action(tr("Blank screen"), w.blank.cover, ["B", "."]),
            Action(tr("Enlarge or put back"), w.stage.toggle_enlarged, ["Z"], lambda: w.stage.enlarged is not None),
            Menu(tr("Enlarge"), listed=_each_figure(w, w.stage.enlarge)),
            Action(tr("Back to the usual window"), w.step_out, ["Esc"]),
        ]),
        None,
        Menu(tr("Text size"), [
            Action(tr("Larger text"), w.enlarge_text, ["Ctrl++", "Ctrl+="]),
            Action(tr("Smaller text"), partial(appearance.change_text_size, -1), ["Ctrl+-"]),
            Action(tr("Usual text size"), partial(appearance.change_text_size, 0), ["Ctrl+0"]),
        ]),
        Menu(tr("Notation"), [*notations("notation", PRESET_TITLES), None, *notations("rate_symbol", RATE_TITLES)]),
        Menu(tr("Language"), listed=languages),
        Menu(tr("Theme"), list(map(theme, _THEMES))),
    ])  # fmt: skip


def _help(w: Workspace) -> Menu:
    def show_keys() -> None:
        from gui.dialogs.help import show_shortcuts

        show_shortcuts(
            w,
            {
                tr("Canvas"): [(in_native_keys(tr(keys)), tr(does)) for keys, does in CANVAS_GESTURES],
                **shortcuts(menus(w)),
            },
        )

    def show_about() -> None:
        from gui.dialogs.about import About

        About(w).show()

    return Menu(tr("&Help"), [
        Action(tr("Keys and gestures"), show_keys, ["F1", "?"]),
        Action(tr("About Logit Lab"), show_about),
    ])  # fmt: skip
