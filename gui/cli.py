"""The command line. Qt is loaded only for a window or a picture."""

import argparse
import builtins
import gc
import math
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, cast, get_args

from core.limits import MAX_STEPS, InputError, require
from core.model.dataset import Dataset
from core.scene import edits
from core.scene.examples import EXAMPLES
from core.scene.frame import Frame
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from core.settings import SETTINGS, Setting, Settings
from gui.console import complain, say
from gui.documents.exports import EXPORTS, HANDOUTS, export, hand_out, require_exportable, require_possible
from gui.documents.shapes import SHAPES, TEXT_SIZES, Format
from gui.documents.sources import first_scene, kind_of, lesson_with_cards
from gui.files.places import ASSETS, LESSONS, lesson_path
from gui.files.real_examples import REAL_EXAMPLES
from gui.files.sources import at_the_best_fit, configured, example_scene
from gui.files.table_request import Request, Unsettled
from gui.locales import system_language
from gui.system import obstacle
from gui.words import language, notation
from gui.words.excuses import NO_MEMORY
from gui.words.templates import message_of, tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip())


def speed(text: str) -> float:
    """In steps a second, with 0 for auto and infinity for max."""
    if text in ("auto", "max"):
        return 0.0 if text == "auto" else math.inf
    if not float(text) >= 0.01:
        raise ValueError
    return float(text)


def parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="logit-lab", description=tr("Click points, press Play, and watch logistic regression learn."))
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # before Python 3.14, -1e-3 is taken for an option
    add = parser.add_argument_group(tr("what to open")).add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=tr("a scene (.logit), a table, or a lesson (.toml)"))
    add("--example", metavar="NAME", help=", ".join([*EXAMPLES, *REAL_EXAMPLES]))
    add("--lesson", metavar="NAME", choices=LESSONS, help=", ".join(LESSONS))
    add = parser.add_argument_group(tr("tables")).add_argument
    add("--x", nargs="+", default=[], metavar="COL", help=tr("one or two feature columns, by name or by number from 1"))
    add("--label", metavar="COL", help=tr("the column that gives the class"))
    add("--positive", metavar="V", help=tr("the label value that is class 1"))
    add("--negative", metavar="V", help=tr("the label value that is class 0 (all the others)"))
    add("--count", metavar="COL", help=tr("each row stands for this many cases"))
    add("--trials", metavar="COL", help=tr("the label counts successes out of these"))
    add(
        "--scores",
        action="store_const",
        const=True,
        help=tr("the feature is another model's probabilities, as they are"),
    )
    add("--missing", action="append", default=[], metavar="V", help=tr("one more code for a missing value"))
    add("--header", action=argparse.BooleanOptionalAction, help=tr("whether the first row is names (guessed)"))
    add("--encoding", metavar="NAME", help=tr("of a text file, such as cp1252 (guessed)"))
    add("--sheet", metavar="NAME", help=tr("the workbook's sheet"))
    add = parser.add_argument_group(tr("training")).add_argument
    for name, setting in SETTINGS.items():
        add("--" + name.replace("_", "-"), **_option(setting, getattr(Settings, name)))
    add("--start", type=float, nargs="+", metavar=("B", "W"), help=tr("start weights, in the coordinates of descent"))
    add("--threshold", type=float, metavar="T", help="(0.5)")
    add("--cost", type=float, nargs=2, metavar=("FALSE_ALARM", "MISS"), help=tr("of each kind of mistake (1 1)"))
    add("--prevalence", type=float, metavar="P", help=tr("the share of class 1 where the model is to be used"))
    add("--predict", type=float, nargs="+", metavar="X", help=tr("a new case: one value for each feature"))
    add = parser.add_argument_group(tr("running")).add_argument
    add("--best-fit", action="store_true", help=tr("go straight to the best fit"))
    add("--speed", type=speed, default="auto", metavar="auto|max|N", help=tr("playback, in steps a second (auto)"))
    add("--steps", type=int, metavar="N", help=tr("take N steps first (0; 1000 with --report or --export)"))
    add("--report", action="store_true", help=tr("print one JSON object and exit"))
    add(
        "--export",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help=tr("write a file and exit: {endings}, or NAME-#.png for numbered frames", endings=" ".join(EXPORTS)),
    )
    add = parser.add_argument_group(tr("appearance")).add_argument
    add("--shape", choices=SHAPES, default=Format.shape, help=tr("of exported figures (wide)"))
    add("--text-size", choices=TEXT_SIZES, default=Format.text_size, help=tr("in exported figures (normal)"))
    add("--language", choices=language.codes(), help=tr("of all that is shown (the system's)"))
    add("--notation", choices=get_args(notation.Preset), help=tr("the symbols for the weights (w)"))
    add("--rate-symbol", choices=get_args(notation.RateSymbol), help=tr("the symbol for the learning rate (alpha)"))
    return parser


def _option(setting: Setting, default: object) -> dict[str, Any]:
    """How argparse is to read a setting. One that is not given is None, and stays as the scene has it."""
    hint = tr(setting.hint)
    if isinstance(default, bool):
        return {"action": argparse.BooleanOptionalAction, "help": hint}
    choices = list(setting.choices) if setting.choices and not setting.limits else None
    return {"type": type(default), "choices": choices, "metavar": setting.placeholder, "help": f"{hint} ({default})"}


def run(arguments: list[str], alert: Callable[[str], None] | None = None) -> int:
    """Whatever is refused goes to `alert`, or else to standard error."""
    refuse = alert or complain
    try:
        _use_language(arguments)
        options = parser().parse_args(arguments)
        _check(options)
        return _write(options) if options.report or options.export else _show(options)
    except InputError as error:
        refuse(message_of(error))
        return 2
    except MemoryError:
        refuse(tr(NO_MEMORY))
        return 2
    except KeyboardInterrupt:
        return 130


def _use_language(arguments: list[str]) -> None:
    """Before the other options are read, since their help is in it."""
    early = _Parser(add_help=False, allow_abbrev=False)
    early.add_argument("--language", choices=language.codes())
    language.use(language.load(early.parse_known_args(arguments)[0].language or system_language()))


def _check(options: argparse.Namespace) -> None:
    """Whatever can be refused before a file is read."""
    sources = [source for source in (options.file, options.example, options.lesson) if source is not None]
    require(len(sources) <= 1, "Give only one of FILE, --example and --lesson.")
    require(sources or not options.report, "--report needs a FILE, --example or --lesson.")
    require(0 <= (options.steps or 0) <= MAX_STEPS, "--steps must be from 0 to the limit of {most:,}.", most=MAX_STEPS)
    is_table = options.file and kind_of(options.file) == "table"
    for name, value in vars(_request(options)).items():
        require(is_table or value == getattr(Request, name), "--{option} needs a table as FILE.", option=name)
    for path in options.export:
        require_exportable(path, _files_named(options), of_a_lesson=_is_lesson(options))
    Settings(**_settings(options))


def _files_named(options: argparse.Namespace) -> list[Path]:
    if options.example in REAL_EXAMPLES:
        return [ASSETS / "data" / REAL_EXAMPLES[options.example].file_name]
    return [path] if (path := _path(options)) else []


def _is_lesson(options: argparse.Namespace) -> bool:
    path = _path(options)
    return path is not None and kind_of(path) == "lesson"


def _settings(options: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}


def _request(options: argparse.Namespace) -> Request:
    return Request(
        x=tuple(options.x),
        label=options.label,
        positive=options.positive,
        negative=options.negative,
        count=options.count,
        trials=options.trials,
        scores=options.scores,
        missing=tuple(options.missing),
        header=options.header,
        sheet=options.sheet,
        encoding=options.encoding,
    )


def _path(options: argparse.Namespace) -> Path | None:
    return lesson_path(options.lesson) if options.lesson else cast(Path | None, options.file)


def _source(options: argparse.Namespace) -> Scene:
    if path := _path(options):
        return first_scene(path, _request(options))
    if options.example is not None:
        return example_scene(options.example, seed=options.seed or 0)
    return Scene.of(Dataset.empty())


def _prepared(scene: Scene, options: argparse.Namespace, default_steps: int = 0) -> Trainer:
    costs = options.cost and tuple(options.cost)
    decisions = {"threshold": options.threshold, "costs": costs, "prevalence": options.prevalence}
    scene = configured(scene, _settings(options), options.start, **decisions)
    if options.predict:
        scene = edits.with_view(scene, case=tuple(options.predict))
    if options.best_fit or scene.data.is_scores:
        default_steps = 0
    trainer = Trainer(at_the_best_fit(scene) if options.best_fit else scene)
    trainer.go_to(trainer.offset + (default_steps if options.steps is None else options.steps))
    return trainer


def _write(options: argparse.Namespace) -> int:
    """Nothing is written until every export has been found possible."""
    gc.enable()
    if options.report:
        language.use(replace(language.in_use(), names_data=False))
    usual = notation.Notation()
    notation.use(notation.Notation(options.notation or usual.preset, options.rate_symbol or usual.rate))
    lesson = _lesson(options)
    handouts = [path for path in options.export if lesson and path.suffix.lower() in HANDOUTS]
    others = [path for path in options.export if path not in handouts]
    frame = None
    if others or options.report:
        frame = _final_frame(lesson.cards[0].scene if lesson else _source(options), options)
    for path in options.export:
        require_possible(path, frame)
    for path in options.export:
        if lesson and path in handouts:
            hand_out(lesson, path)
        elif frame:
            export(frame, path, Format(options.shape, options.text_size))
    if frame and options.report:
        from gui.files.report import report

        say(report(frame))
    return 0


def _lesson(options: argparse.Namespace) -> "Lesson | None":
    """The one to export, if any, with its notation put to use. Only now is it known which files its cards read."""
    if not (path := _path(options)) or kind_of(path) != "lesson":
        return None
    lesson = lesson_with_cards(path)
    notation.use(lesson.notation_over(notation.in_use()))
    for target in options.export:
        require_exportable(target, lesson.files, of_a_lesson=True)
    return lesson


def _final_frame(scene: Scene, options: argparse.Namespace) -> Frame:
    trainer = _prepared(scene, options, 1000)
    if options.report or options.l1:
        trainer.frame.scene.settings.require_l1_taken()
    trainer.diagnose()
    return trainer.frame


def _show(options: argparse.Namespace) -> int:
    def prepare(scene: Scene) -> Scene:
        return _prepared(scene, options).frame.scene

    why_not = obstacle(window=True)
    try:
        scene, unsettled = prepare(_source(options)), False
    except Unsettled:
        if why_not:
            raise
        scene, unsettled = Scene.of(Dataset.empty()), True  # the preview will ask
    require(not why_not, why_not)
    if options.file and kind_of(options.file) == "table":
        from gui.files.tables.scores import offers_scores

        if offers_scores(scene.data):
            scene, unsettled = Scene.of(Dataset.empty()), True

    _load_qt()
    from gui.app import open_window, run_until_closed

    path, is_lesson = _path(options), _is_lesson(options)
    overrides = {name: value for name in ("language", "notation", "rate_symbol") if (value := getattr(options, name))}
    workspace = open_window(Scene.of(Dataset.empty()) if is_lesson else scene, options.speed, overrides).workspace
    if path and (is_lesson or unsettled):
        workspace.documents.opener.open(path, _request(options), prepare)
    elif path:
        workspace.documents.opener.adopt(path)
    elif options.example:
        workspace.session.document.example = options.example
    return run_until_closed()


def _load_qt() -> None:
    """PySide hooks `import`, to read and keep the source of every later module. That serves only `__feature__`."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
