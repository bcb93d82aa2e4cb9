"""The Lessons menu's part of the table of actions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from gui.files.places import TOPICS, lesson_path
from gui.keys import KEYS
from gui.shell.menus import Action, Menu, pop_up
from gui.shell.workspace import Workspace
from gui.words.names import shortened
from gui.words.templates import tr

if TYPE_CHECKING:
    from gui.files.lessons.lesson import Lesson


def lessons_menu(w: Workspace) -> Menu:
    opener, exporter = w.documents.opener, w.documents.exporter

    def built_in(lessons: Mapping[str, str]) -> list[Action]:
        return [Action(tr(title), partial(opener.open, lesson_path(name))) for name, title in lessons.items()]

    def recent() -> list[Action]:
        return [Action(path.stem, partial(opener.open, path)) for path in w.documents.chooser.recent_lessons]

    def card_keys(key: str, *arrows: str) -> Callable[[], list[str]]:
        return lambda: [key, *arrows] if w.arrows_turn_cards else [key]

    def has_a_card() -> bool:
        return w.is_editing and bool(w.manuscript.cards)

    def hand_out(text: str, export: Callable[["Lesson"], object]) -> Action:
        return Action(text, lambda: w.lesson and export(w.lesson), enabled=lambda: w.lesson and w.lesson.cards)

    return Menu(tr("&Lessons"), [
        *(Menu(tr(topic), built_in(lessons)) for topic, lessons in TOPICS.items()),
        Menu(tr("Recent lessons"), listed=recent),
        None,
        Menu(tr("In a lesson"), [
            Action(tr("Next (or one step)"), w.lessons.advance, card_keys(KEYS["next"][0], "Right", "Down")),
            Action(tr("Back (or one step back)"), w.lessons.go_back, card_keys(KEYS["back"][0], "Left", "Up")),
            Action(tr("Go to a card…"), partial(show_cards, w), KEYS["cards"], enabled=lambda: w.lessons.lesson),
            Action(tr("The following lesson"), w.open_following_lesson, KEYS["following lesson"]),
            Action(tr("Leave the lesson"), w.lessons.leave, ["Ctrl+L"], enabled=lambda: w.lessons.lesson),
        ]),
        Action(tr("Add as a card"), w.author.add_card, KEYS["add a card"]),
        Action(tr("Capture the reveal"), w.author.capture_reveal, KEYS["capture the reveal"], enabled=has_a_card),
        Action(tr("Edit the lesson"), w.edit_lesson, enabled=lambda: w.lessons.lesson or w.manuscript.lesson),
        Action(tr("New lesson"), w.author.new_lesson),
        Menu(tr("Hand it out"), [
            hand_out(tr("Slides (PDF)…"), exporter.slides),
            hand_out(tr("Worksheet and key (PDF)…"), exporter.worksheet),
            hand_out(tr("Web page (HTML)…"), exporter.web_page),
        ]),
    ])  # fmt: skip


def show_cards(w: Workspace) -> None:
    player = w.lessons
    if not (lesson := player.lesson):
        return

    def entry(index: int, question: str) -> Action:
        text = tr("{n}. {question}", n=index + 1, question=shortened(" ".join(lesson.worded(question).split()), 70))
        return Action(text, partial(player.turn_to, index), checked=lambda: index == player.index)

    pop_up(Menu("", listed=lambda: [entry(k, card.ask) for k, card in enumerate(lesson.cards)]), w.strip.heading)
