"""Lessons as slides, worksheets and web pages, read back as a student's programs would."""

import re
import unicodedata
from base64 import b64decode, b64encode
from hashlib import sha256
from html.parser import HTMLParser
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QLocale
from PySide6.QtGui import QFontDatabase, QPageSize

from core.scene import edits
from gui.documents.exports import hand_out
from gui.documents.painted.handouts import as_handout
from gui.documents.painted.jobs import finish
from gui.documents.painted.paper import Passage
from gui.documents.painted.reveals import storyboard
from gui.documents.painted.worksheet import paper_size, worksheet
from gui.files.lessons.changes import Reveal
from gui.files.lessons.lesson import Card, Lesson
from gui.files.lessons.reader import open_lesson
from gui.files.places import lesson_path
from gui.files.sources import example_scene

pytestmark = pytest.mark.usefixtures("qapp")
SCENE = example_scene("overlapping", 20)
AWKWARD = """<b>Bold</b> & "quoted" {w} {0} %s $tell </p><script>alert('x')</script>\nA) up\nB) down"""
A4 = QPageSize.PageSizeId.A4


def pages(path):
    return [unicodedata.normalize("NFKC", page.extract_text()).replace("\t", " ") for page in PdfReader(path).pages]


def slides_of(folder, *cards, title="Mine"):
    hand_out(Lesson(title, cards), folder / "a.pdf")
    return pages(folder / "a.pdf")


def worksheet_of(folder, *cards):
    lesson = Lesson("Mine", cards)
    finish(as_handout(lesson, worksheet(lesson, folder / "w.pdf", A4)))
    return pages(folder / "w.pdf"), pages(folder / "w-key.pdf")


class WebPage(HTMLParser):
    def __init__(self, folder, lesson):
        super().__init__()
        hand_out(lesson, folder / "a.html")
        self.source, self.elements, self._in_answer = (folder / "a.html").read_text("utf-8"), [], False
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self._in_answer |= tag == "details"
        self.elements.append({"tag": tag, "text": "", "in_answer": self._in_answer, **dict(attributes)})

    def handle_endtag(self, tag):
        self._in_answer &= tag != "details"
        self.elements.append({"tag": None, "text": ""})

    def handle_data(self, data):
        if self.elements:
            self.elements[-1]["text"] += data

    def find(self, tag, kind=None, **wanted):
        wanted |= {"tag": tag, "class": kind}
        return [each for each in self.elements if all(each.get(key) == value for key, value in wanted.items())]


def test_slides_ask_and_then_answer_each_card_in_vectors(tmp_path):
    lesson = open_lesson(lesson_path("threshold"))
    hand_out(lesson, path := tmp_path / "a.pdf")
    texts = [" ".join(text.split()) for text in pages(path)]
    assert len(texts) == 2 * len(lesson.cards) and b"/Subtype /Image" not in path.read_bytes()
    for card, question, answer in zip(lesson.cards, texts[::2], texts[1::2], strict=True):
        ask, tell = lesson.worded(card.ask), lesson.worded(card.tell)
        assert ask in question and tell in answer and tell not in question
    assert "958 of 1,000 correct" in texts[2] and "915 of 1,000 correct" in texts[3]
    assert {page.mediabox.width / page.mediabox.height for page in PdfReader(path).pages} == {16 / 9}


def test_users_text_stays_text_on_paper_and_notes_stay_out(tmp_path):
    card = Card(SCENE, AWKWARD, AWKWARD, notes="Private")
    sheet, key = worksheet_of(tmp_path, card)
    slides = slides_of(tmp_path, card, title="<i>{x}</i>")
    for text in (*slides, *sheet, *key):
        assert AWKWARD in re.sub(" *\n *", "\n", text) and "Private" not in text
    assert "<i>{x}</i>" in slides[0]


@pytest.mark.parametrize(("script", "text"), [("SimplifiedChinese", "阈值是多少"), ("Hebrew", "שלום")])
def test_other_scripts_stay_text_on_paper(tmp_path, script, text):
    if not QFontDatabase.families(QFontDatabase.WritingSystem[script]):
        pytest.skip("no font has this script")
    question = slides_of(tmp_path, Card(SCENE, text))[0]
    assert text in question or text[::-1] in question


def test_each_paragraph_starts_on_the_side_of_its_script():
    passage = Passage("שלום\nHello", 500, 12)
    hebrew, english = (line.naturalTextRect() for line in passage.lines)
    assert english.left() == 0 and hebrew.right() == pytest.approx(passage.lines[0].width(), abs=1)


@pytest.mark.parametrize("count", [150, 300, 1500])
def test_a_long_text_is_whole_and_on_the_page(tmp_path, count):
    words = [f"word{k}" for k in range(count)]
    card = Card(SCENE, " ".join([*words, "Q" * 400]))
    for name, texts in (("a.pdf", slides_of(tmp_path, card)), ("w.pdf", worksheet_of(tmp_path, card)[0])):
        assert re.findall(r"word\d+", "\n".join(texts)) == words and "".join(texts).count("QQ") >= 195
        for page in PdfReader(tmp_path / name).pages:
            assert all(10 < height < page.mediabox.height for height in heights_of("word", page))


def heights_of(word, page):
    found = []
    page.extract_text(visitor_text=lambda text, cm, tm, *_: word in text and found.append(tm[5] * cm[3] + cm[5]))
    return found


def test_a_question_hides_what_its_card_hides(tmp_path):
    card = Card(edits.with_view(SCENE, hidden=frozenset({"numbers", "sentence", "optimum"})))
    sheet, key = worksheet_of(tmp_path, card)
    page = WebPage(tmp_path, Lesson("Mine", (card,)))
    described = [" ".join(image["alt"] for image in page.find("img", in_answer=side)) for side in (False, True)]
    for question, answer in (slides_of(tmp_path, card), (*sheet, *key), described):
        for secret in ("of 20 correct", "1.600"):
            assert secret in answer and secret not in question


def test_the_worksheet_has_no_answers_and_its_key_overwrites_nothing(tmp_path):
    cards = [Card(SCENE, f"Asked {k}", f"Told {k}") for k in range(3)]
    sheet, key = worksheet_of(tmp_path, *cards)
    assert len(sheet) == 2 and "Asked 2" in sheet[1] and "Told" not in "".join(sheet) and "Told 2" in key[-1]
    assert worksheet_of(tmp_path, Card(SCENE, "New", "Newer"))[1] == key
    assert "Newer" in pages(tmp_path / "w-key (2).pdf")[0]
    assert list(PdfReader(tmp_path / "w.pdf").pages[0].mediabox) == [0, 0, 595, 842]


def test_paper_is_the_regions_own():
    sizes = [paper_size(QLocale(name)).name for name in ("en_US", "fr_CA", "en_GB", "ja_JP", "C")]
    assert sizes == ["Letter", "Letter", "A4", "A4", "A4"]


def test_the_web_page_loads_nothing_and_keeps_text_as_text(tmp_path):
    text = AWKWARD + "\nשלום 阈值"
    scene = edits.renamed(SCENE, ['"><script>', "y"], SCENE.data.class_names)
    page = WebPage(tmp_path, Lesson("</title><b>", (Card(scene, text, text + "!", notes="Private"),)))
    assert page.find("p", "ask", in_answer=False)[0]["text"] == text and page.find("h1")[0]["text"] == "</title><b>"
    assert page.find("p", "tell", in_answer=True)[0]["text"] == text + "!"
    assert '"><script>' in page.find("img")[0]["alt"] and all(image["alt"] for image in page.find("img"))
    assert "Private" not in page.source and not re.search(r"https?:|url\(|@import|href=", page.source)
    assert all(each["src"].startswith("data:") for each in page.elements if "src" in each)
    (script,), policy = page.find("script"), page.find("meta")[1]["content"]
    assert "default-src 'none'" in policy and b64encode(sha256(script["text"].encode()).digest()).decode() in policy


@pytest.mark.parametrize("then", [Reveal(steps=8), Reveal(threshold=0.9)])
def test_the_film_goes_from_the_question_to_the_answer(tmp_path, then):
    def picture(element):
        return Image.open(BytesIO(b64decode(element["src"].split(",")[1])))

    def distance(one, other):
        one, other = (np.asarray(each.convert("RGB").resize((90, 90)), float) for each in (one, other))
        return np.abs(one - other).mean()

    page = WebPage(tmp_path, Lesson("Mine", (Card(SCENE, then=then),)))
    question, answer = (picture(page.find("img", in_answer=side)[0]) for side in (False, True))
    film = picture(page.find("img", "film", in_answer=True)[0])
    assert film.n_frames >= 9 and distance(film, question) < distance(film, answer)
    film.seek(film.n_frames - 1)
    assert distance(film, answer) < distance(film, question)


def test_a_storyboard_keeps_the_reveals_pace():
    steady, auto = (storyboard(Card(SCENE, then=Reveal(steps=240, speed=speed))) for speed in (120, "auto"))
    assert [offset for offset, _ in steady.moments] == list(range(0, 241, 10)) and steady.seconds == 2
    assert auto.moments[12][0] == 15 and auto.moments[-1] == (240, 0.5)
    assert not storyboard(Card(SCENE)).moments


def test_the_busiest_lesson_is_under_five_megabytes(tmp_path):
    hand_out(open_lesson(lesson_path("threshold")), tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size < 5e6
