"""A lesson as frozen values, whether it was read from a file or made in the window."""

import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from core.limits import require
from core.phrases import Phrase
from core.scene.scene import Scene
from core.scene.trainer import Trainer
from gui.files.disk import Stamp
from gui.files.lessons.changes import Reveal, changed
from gui.files.places import ASSETS
from gui.words.notation import Notation, Preset, RateSymbol
from gui.words.templates import filled, tr_lesson

VERSION = 2
MOST_CARDS = 200
MOST_POINTS = 5_000_000  # over all the cards
_CHOICE = re.compile(r"\s*[(（]?\w([).:]\s|[）．：、])")


@dataclass(frozen=True, eq=False)
class Card:
    """One question.

    scene: what the room sees while it predicts.
    ask, tell, notes: the question, its answer, and the teacher's own notes, which no room or handout gets.
    then: what the reveal changes.
    then_scene: what the reveal starts from in place of the scene on screen, if keys alone cannot get there.
    """

    scene: Scene
    ask: str = ""
    tell: str = ""
    notes: str = ""
    then: Reveal = field(default_factory=Reveal)
    then_scene: Scene | None = None

    @property
    def speed(self) -> float:
        """Of the reveal, in steps a second, with 0 for auto."""
        speed = self.then.speed
        return {"auto": 0.0, "max": math.inf}[speed] if isinstance(speed, str) else speed

    @property
    def reveal_keys(self) -> list[str]:
        """The names of those that `then` has in a file."""
        return [*(["scene"] if self.then_scene else []), *msgspec.to_builtins(self.then)]

    def revealed(self, scene: Scene | None = None) -> Scene:
        """Before the reveal's steps are taken. `scene` is the card as a lecturer has left it."""
        return changed(self.then_scene or scene or self.scene, self.then)

    def answered(self) -> Scene:
        """After the reveal's steps."""
        trainer = Trainer(self.revealed())
        trainer.go_to(trainer.offset + self.then.steps)
        return trainer.frame.scene


@dataclass(frozen=True, eq=False)
class Lesson:
    """Its texts are read through `worded`.

    notation, rate_symbol: those that it is always shown in, if any.
    symbols: whether its texts are templates, in which {w} and the like follow the notation.
    files, stamps: its own file and then those that its cards name, and how they were when it was read.
    has_comments: whether its file may hold some, which saving over it would lose.
    """

    title: str = ""
    cards: tuple[Card, ...] = ()
    notation: Preset | None = None
    rate_symbol: RateSymbol | None = None
    symbols: bool = False
    files: tuple[Path, ...] = ()
    stamps: tuple[Stamp | None, ...] = ()
    has_comments: bool = False

    def __post_init__(self) -> None:
        require(len(self.cards) <= MOST_CARDS, "A lesson may have at most {most} cards.", most=MOST_CARDS)
        require_few_points(sum(len(card.scene.data) for card in self.cards))

    @property
    def path(self) -> Path | None:
        return self.files[0] if self.files else None

    @property
    def is_built_in(self) -> bool:
        return self.path is not None and self.path.is_relative_to(ASSETS)

    def worded(self, text: str) -> str:
        """Its title, or one of its cards' texts, as the room reads it."""
        if not self.symbols:
            return text
        return tr_lesson(text) if self.is_built_in else filled(text)

    def answer_with_choices(self, card: Card) -> str:
        """An answer such as "B" means little once the question has gone, so any choices follow it."""
        choices = [line for line in self.worded(card.ask).splitlines() if _CHOICE.match(line)]
        return "\n".join([self.worded(card.tell), *choices])

    def notation_over(self, usual: Notation) -> Notation:
        return Notation(self.notation or usual.preset, self.rate_symbol or usual.rate)

    def in_plain_words(self, notation: Notation) -> "Lesson":
        """To be edited as a teacher's own. `notation` is the one in use, which templates are then tied to."""
        if not self.symbols:
            return self
        cards = (
            replace(card, ask=self.worded(card.ask), tell=self.worded(card.tell), notes=self.worded(card.notes))
            for card in self.cards
        )
        preset, rate = notation
        title = self.worded(self.title)
        return replace(self, title=title, cards=tuple(cards), notation=preset, rate_symbol=rate, symbols=False)


def require_few_points(count: int) -> None:
    template = Phrase("The cards hold over {most:,} points in all. Split the lesson, or use fewer points.")
    require(count <= MOST_POINTS, template, most=MOST_POINTS)
