"""The shortcut sheet."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from gui.theme import look
from gui.widgets.basic import column
from gui.words.templates import tr


class HelpSheet(QDialog):
    def __init__(self, parent: QWidget, title: str, html: str, size: tuple[int, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(title)
        self.page.document().setDocumentMargin(14)
        self.page.setHtml(html)
        self.setLayout(column(self.page))
        self.resize(min(look.px(size[0]), parent.width() - 40), min(look.px(size[1]), parent.height() - 40))


def show_shortcuts(parent: QWidget, sections: dict[str, Sequence[tuple[str, str]]]) -> None:
    """`sections` holds pairs of keys and what they do."""

    def table(titles: Sequence[str]) -> str:
        lines = [
            f"<tr><td colspan=2 style='padding-top:10px; color:{look.colors.accent}'><b>{title}</b></td></tr>"
            + "".join(
                f"<tr><td style='padding-right:12px'><b>{escape(keys)}</b></td><td>{escape(does)}</td></tr>"
                for keys, does in sections[title]
            )
            for title in titles
        ]
        return f"<td width=50% style='padding-right:12px'><table>{''.join(lines)}</table></td>"

    titles = [title for title, lines in sections.items() if lines]
    HelpSheet(
        parent,
        tr("Keys and gestures"),
        f"<table width=100%><tr>{table(titles[:3])}{table(titles[3:])}</tr></table>",
        (940, 680),
    ).show()
