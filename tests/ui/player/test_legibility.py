"""Whatever is on the board and whatever the screen's shape, it can be read from across a room."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from swtracker.core.board import Board, Gauge, Meter, Place, Runner, Seat, Tag, Tally, Track
from swtracker.core.cards import PACK
from swtracker.ui.kit import picture
from swtracker.ui.kit.theme import look
from swtracker.ui.player import layout

SHAPES = [(1280, 720), (1920, 1080), (3840, 2160), (1024, 768), (1080, 1920), (2560, 1080)]
AWKWARD = ("W" * 80, "Its Most Serene Majesty of the Nine Drowned Kingdoms", "Екатерина", "影の王")
TAGS = tuple(Tag(text, "bad") for text in ("Shaken", "Distracted", "Vulnerable", "x" * 80))
TASK = Gauge("The lock", Tag("2 rounds left"), (Meter("2 of 6 tokens", Tally(2, 6)),))


def painted(board, shape):
    look.apply("dark", 100)
    image = QImage(QSize(*shape), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return layout.paint(painter, image.size(), board), image


def fight(count):
    """The turn is two thirds of the way down."""
    turn = count * 2 // 3

    def seat(at):
        phase = "done" if at < turn else {turn: "acting", turn + 1: "next"}.get(at, "waiting")
        plain = Seat(f"Row {at}", "foe", card=PACK[-1 - at % 54], phase=phase)
        hero = plain.but(side="hero", wounds=Tally(1, 3), fatigue=Tally(0, 2), bennies=at % 9)
        return (plain, hero, plain.but(standing=Tally(3, 12), tags=TAGS))[at % 3]

    return Board("Test", 2, tuple(map(seat, range(count))))


def track(length, grid=0):
    runners = [Runner(name, "foe", name) for name in AWKWARD]
    held = {0: runners[:1], length // 2: [*runners, Runner("Leader", "hero", acting=True)]}
    places = tuple(Place(PACK[at % 54], tuple(held.get(at, ()))) for at in range(length))
    return Track("Chase", "Range 5 a card", places, grid)


def assert_readable(written, shape):
    screen = QRectF(0, 0, *shape)
    for each in written:
        assert screen.contains(each.rect), each
        assert each.rect.height() >= min(shape) / 36 - 0.01, each
    for one, other in combinations(written, 2):
        assert not one.rect.adjusted(1, 1, -1, -1).intersects(other.rect), (one, other)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("count", [1, 7, 15, 40, 400])
def test_the_turn_stays_in_view_and_the_rest_are_counted(qapp, count, shape):
    board = fight(count)
    written, _ = painted(board, shape)
    assert_readable(written, shape)
    names = [each for each in written if each.text.startswith("Row ")]
    assert all(each.rect.height() >= min(shape) / 25 for each in names)
    texts = [each.text for each in names]
    assert texts.count(board.first("acting").name) == 2
    counts = next((e.text for e in written if e.text.endswith((" more", " earlier"))), "")
    assert len(set(texts)) + sum(int(word) for word in counts.split() if word.isdigit()) == count


@pytest.mark.parametrize("shape", [SHAPES[0], *SHAPES[3:5]], ids=str)
@pytest.mark.parametrize("chase", [None, track(9), track(200), track(16, 4)], ids=range(4))
def test_scenes_and_awkward_names_fit(qapp, chase, shape):
    board = fight(8)
    seats = tuple(s.but(name=AWKWARD[at % 4], tags=TAGS) for at, s in enumerate(board.seats))
    written, _ = painted(board.but(seats=seats, track=chase, gauges=(TASK,) * 5), shape)
    assert_readable(written, shape)
    texts = [each.text for each in written]
    assert {"2 of 6 tokens", "NOW"} <= set(texts)
    if chase:
        # Five share the leader's card, which is more than it has room to name.
        (at,) = (at for at, text in enumerate(texts) if text.startswith("Le"))
        assert any(text.startswith("+") for text in texts[at - 1 : at + 4])


@pytest.mark.parametrize("shape", [SHAPES[0], *SHAPES[3:5]], ids=str)
@pytest.mark.parametrize("count", [0, 1, 6, 12])
def test_a_party_of_any_size_fits(qapp, count, shape):
    seats = tuple(each.but(phase="waiting", card=None) for each in fight(count).seats)
    written, _ = painted(Board(AWKWARD[1], seats=seats), shape)
    assert_readable(written, shape)
    assert sum(each.text.startswith("Row ") for each in written) == count


def test_a_portrait_takes_the_place_of_initials_unless_it_is_damaged(qapp, tmp_path):
    green = QImage(300, 300, QImage.Format.Format_RGB32)
    green.fill(QColor("#00ff00"))
    green.save(str(tmp_path / "face.png"))

    def party(portrait):
        return painted(Board("Test", seats=(Seat("Ada Vane", "hero", portrait),)), SHAPES[0])

    (initials,) = (each for each in party("AAAA")[0] if each.text == "AV")
    written, image = party(picture.scaled_down(tmp_path / "face.png"))
    assert "AV" not in [each.text for each in written]
    assert image.pixelColor(initials.rect.center().toPoint()).green() > 240
