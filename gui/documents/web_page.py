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

from PIL import Image
from PySide6.QtWidgets import QTableView, QWidget

from core.progress import report_progress
from core.scene.scene import Scene
from gui.documents.handouts import title_of
from gui.documents.jobs import Job, aside
from gui.documents.pictures import encoded, pillow_of
from gui.documents.reveals import Storyboard, storyboard
from gui.documents.studio import Studio, open_studio
from gui.files.disk import write_bytes
from gui.files.lessons.lesson import Lesson
from gui.files.places import ASSETS
from gui.plot.plot import Plot
from gui.plot.typeset import Sheet
from gui.theme import LIGHT
from gui.widgets.readout import Readout
from gui.words.templates import tr

_PANE_WIDTH, _PANE_HEIGHT = 460, 470  # about a phone's width, so that the plots' type keeps its size there
_STILL_DENSITY, _FILM_DENSITY = 2, 1.25
_HOLD = 600  # milliseconds on a film's first picture, for the eye to arrive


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
    template = "{name}, with {across} across and {up} up" if across and up else "{name}"
    return tr(template, name=plot.accessibleName(), across=across, up=up)


def _section(heading: str, ask: str, tell: str, question: list[_Pane], answer: list[_Pane], board: Storyboard) -> str:
    again = f'<button type="button" hidden>{escape(tr("Play again"))}</button>' if board.moments else ""
    return f"""<section>
<h2>{escape(heading)}</h2>
<p class="ask">{escape(ask)}</p>
<details>
<summary><span>{escape(tr("Show the answer"))}</span><span>{escape(tr("Hide the answer"))}</span></summary>
<p class="tell">{escape(tell)}</p>
<div class="panes">{"".join(_figure(pane, board.seconds) for pane in answer)}</div>
{again}
</details>
<div class="panes">{"".join(_figure(pane) for pane in question)}</div>
</section>
"""


def _figure(pane: _Pane, seconds: float = 0) -> str:
    report_progress()
    size = f'width="{pane.still.width}" height="{pane.still.height}"'
    images = f'<img {size} alt="{escape(pane.description)}" src="{_webp(pane.still, quality=85)}">'
    if pane.film:
        first, *rest = pane.film
        delays = [_HOLD, *[round(1000 * seconds / len(rest))] * len(rest)]
        film = _webp(first, save_all=True, append_images=rest, duration=delays, loop=1, quality=60, kmax=0)
        images += f'<img class="film" alt="" style="animation-delay:{sum(delays)}ms" src="{film}">'
    return f"<figure>{images}</figure>"


def _webp(picture: Image.Image, **options: object) -> str:
    return "data:image/webp;base64," + b64encode(encoded(picture, "WEBP", method=2, **options)).decode()


def _page(title: str, sections: list[str]) -> str:
    style, script = ((ASSETS / "handout" / name).read_text("utf-8") for name in ("page.css", "page.js"))
    shades = "".join(f"--{name}:{value};" for name, value in vars(LIGHT).items() if isinstance(value, str))
    # Nothing can be fetched, and no script can run but this one.
    policy = (
        "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
        f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    )
    return f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>:root{{{shades}}}
{style}</style>
</head>
<body>
<main>
<h1>{escape(title)}</h1>
<p class="lead">{escape(tr("Make your prediction first, and then open the answer."))}</p>
{"".join(sections)}</main>
<script>{script}</script>
</body>
</html>
"""
