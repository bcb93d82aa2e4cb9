"""A lesson as one web page that loads nothing.

Each pane is a picture of its own, so that the two stand side by side on a desk and one above the other on a phone.
An answer opens without any script. Its film lies over a sharper still, and gives way to it at the end.
"""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from PIL import Image
from PySide6.QtWidgets import QTableView, QWidget

from core.phrases import Phrase
from core.progress import report_progress
from core.scene.scene import Scene
from gui.documents.painted.handouts import title_of
from gui.documents.painted.jobs import Job, aside
from gui.documents.painted.pictures import encoded, pillow_of
from gui.documents.painted.reveals import Storyboard, storyboard
from gui.documents.painted.studio import Studio, open_studio
from gui.files.disk import write_bytes
from gui.files.lessons.lesson import Lesson
from gui.files.places import ASSETS
from gui.plot.plot import Plot
from gui.plot.typeset import Sheet
from gui.theme import LIGHT
from gui.widgets.readout import Readout
from gui.words import language
from gui.words.templates import tr

_PANE_WIDTH, _PANE_HEIGHT = 460, 470  # about a phone's width, so that the plots' type keeps its size there
_STILL_DENSITY, _FILM_DENSITY = 2, 1.25
_HOLD = 600  # milliseconds on a film's first picture, for the eye to arrive
_FIGURE = '<figure><img width="$width" height="$height" alt="$alt" src="$source">$film</figure>'
_FILM = '<img class="film" alt="" style="animation-delay:${length}ms" src="$source">'


@dataclass
class _Pane:
    still: Image.Image
    description: str
    film: list[Image.Image] = field(default_factory=list)


def web_page(lesson: Lesson, path: Path) -> Job[list[Path]]:
    sections, count = [], len(lesson.cards)
    with open_studio(lesson.cards[0].scene, 2 * _PANE_WIDTH, _PANE_HEIGHT) as studio:
        for n, card in enumerate(lesson.cards, 1):
            yield (n - 1) / count
            question = yield from _stills(studio, card.scene)
            board = yield from aside(partial(storyboard, card))
            answer = yield from _stills(studio, board.answer)
            for k, (offset, threshold) in enumerate(board.moments):
                yield (n - 1 + k / len(board.moments)) / count
                if threshold != studio.session.scene.threshold:
                    studio.session.adjust(threshold=threshold)
                yield from studio.go_to(offset)
                for pane, widget in zip(answer, _panes(studio), strict=True):
                    pane.film.append(pillow_of(widget, _FILM_DENSITY))
            heading = tr("Question {n} of {cards}", n=n, cards=count)
            words = heading, lesson.worded(card.ask), lesson.worded(card.tell)
            sections.append((yield from aside(partial(_section, *words, question, answer, board))))
    yield from aside(partial(write_bytes, path, _page(title_of(lesson), sections).encode(errors="replace")))
    return [path]


def _panes(studio: Studio) -> list[QWidget]:
    return [pane for pane in (studio.stage.left, studio.stage.right) if pane.isVisible()]


def _stills(studio: Studio, scene: Scene) -> Job[list[_Pane]]:
    yield from studio.show(scene)
    studio.resize(len(_panes(studio)) * _PANE_WIDTH, _PANE_HEIGHT)
    yield from studio.settle()
    return [_Pane(pillow_of(pane, _STILL_DENSITY), _description(pane)) for pane in _panes(studio)]


def _description(pane: QWidget) -> str:
    """The plots' names and the words beside them. Only what is on show, so that it gives no hidden answer away."""
    parts = []
    for widget in filter(QWidget.isVisible, pane.findChildren(QWidget)):
        if isinstance(widget, Plot):
            parts.append(_plot_description(widget))
        elif isinstance(widget, Readout) and (text := widget.text().strip().rstrip(".")):
            name = widget.accessibleName()
            parts.append(text if text.startswith(name) else tr("{name}: {value}", name=name, value=text))
        elif isinstance(widget, Sheet | QTableView):
            parts.append(widget.accessibleName())
    return ". ".join(filter(None, parts))


def _plot_description(plot: Plot) -> str:
    across, up = plot.axes.x.title, plot.axes.y.title
    template = Phrase("{name}, with {across} across and {up} up") if across and up else "{name}"
    return tr(template, name=plot.accessibleName(), across=across, up=up)


def _section(heading: str, ask: str, tell: str, question: list[_Pane], answer: list[_Pane], board: Storyboard) -> str:
    buttons = {"show": tr("Show the answer"), "hide": tr("Hide the answer"), "again": tr("Play again")}
    return _filled(
        _asset("card.html"),
        {"heading": heading, "ask": ask, "tell": tell, **buttons},
        question="".join(_figure(pane) for pane in question),
        answer="".join(_figure(pane, board.seconds) for pane in answer),
    )


def _figure(pane: _Pane, seconds: float = 0) -> str:
    report_progress()
    still, film = pane.still, ""
    if pane.film:
        first, *rest = pane.film
        delays = [_HOLD, *[round(1000 * seconds / len(rest))] * len(rest)]
        source = _webp(first, save_all=True, append_images=rest, duration=delays, loop=1, quality=60, kmax=0)
        film = _filled(_FILM, {}, length=sum(delays), source=source)
    source = _webp(still, quality=85)
    return _filled(_FIGURE, {"alt": pane.description}, width=still.width, height=still.height, source=source, film=film)


def _webp(picture: Image.Image, **options: object) -> str:
    return "data:image/webp;base64," + b64encode(encoded(picture, "WEBP", method=2, **options)).decode()


def _page(title: str, sections: list[str]) -> str:
    script = _asset("page.js")
    return _filled(
        _asset("page.html"),
        {
            "language": language.in_use().locale.replace("_", "-"),
            "title": title,
            "lead": tr("Make your prediction first, and then open the answer."),
        },
        shades="".join(f"--{name}:{value};" for name, value in vars(LIGHT).items() if isinstance(value, str)),
        style=_asset("page.css"),
        cards="".join(sections),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),  # the page's policy lets no other run
    )


def _filled(template: str, texts: dict[str, str], **markup: object) -> str:
    """The one place where words enter the page, so that none can be taken for markup."""
    return Template(template).substitute({name: escape(text) for name, text in texts.items()}, **markup)


def _asset(name: str) -> str:
    return (ASSETS / "handout" / name).read_text("utf-8")
