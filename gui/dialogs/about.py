"""About: the version, the data sets' credits, and the licence of everything that came with the program."""

import tomllib
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from gui.files import places
from gui.files.real_examples import REAL_EXAMPLES
from gui.theme import look
from gui.widgets.basic import named, row
from gui.words.excuses import cause_of
from gui.words.templates import tr


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About Logit Lab"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._licences = _licences()
        self.contents = named(QListWidget(), tr("Licences"))
        self.contents.addItems([tr("About Logit Lab"), *(title for title, _ in self._licences)])
        self.page = named(QTextBrowser(openLinks=False), tr("About Logit Lab"))
        self.page.document().setDocumentMargin(14)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)
        self.setLayout(row((self.contents, 2), (self.page, 5)))
        self.resize(min(look.px(940), parent.width() - 40), min(look.px(560), parent.height() - 40))

    def _turn_to(self, index: int) -> None:
        if index <= 0:
            self.page.setHtml(_summary())
            return
        _, path = self._licences[index - 1]
        try:
            self.page.setPlainText(path.read_text("utf-8", errors="replace"))
        except OSError as error:
            self.page.setPlainText(tr("Cannot read {name}: {cause}.", name=path.name, cause=cause_of(error)))


def _licences() -> list[tuple[str, Path]]:
    """Each title, with its file."""
    bundled = sorted(places.LICENCES.glob("*.txt"), key=lambda path: path.name.lower())
    own = [(tr("Logit Lab's licence"), places.ROOT / "LICENSE"), (tr("Data sets"), places.ASSETS / "data/CREDITS.md")]
    return own + [(path.stem, path) for path in bundled]


def _summary() -> str:
    version = tomllib.loads((places.ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    title = tr("Logit Lab {version}", version=version)
    sentences = [
        tr("Logistic regression for the lecture hall. MIT licence. It never uses the network."),
        tr("It uses Qt {version} and PySide6, © The Qt Company and others, under the GNU LGPL 3.", version=qVersion()),
    ]
    if places.LICENCES.is_dir():
        sentences.append(tr("The list has the licence of each library that comes with it."))
    else:
        sentences.append(tr("Its libraries were installed separately, each with its own licence."))
    paragraphs = [escape(sentence) for sentence in sentences]
    paragraphs += [f"<b>{escape(tr(data.title))}</b><br>{escape(tr(data.credit))}" for data in REAL_EXAMPLES.values()]
    return f"<h2>{escape(title)}</h2>" + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
