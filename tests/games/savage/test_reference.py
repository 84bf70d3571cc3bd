import re

import pytest

from swtracker.app import grammar
from swtracker.core import resources
from swtracker.games.savage.actions import fear
from swtracker.games.savage.actions.healing import rest
from swtracker.games.savage.combat import bennies
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import chase_tables as chase
from swtracker.games.savage.rules.editions import EDITIONS
from swtracker.games.savage.scenes import tables as scenes
from swtracker.games.savage.scenes.battle import tables as battle
from swtracker.games.savage.scenes.hazards import tables as hazards
from swtracker.games.savage.scenes.travel import tables as travel
from swtracker.games.savage.stats import setting_rules
from swtracker.games.savage.views.reference import search, templates
from swtracker.games.savage.views.reference.page import Grid, grid, read_section
from tests.extra_rows import add_rows
from tests.playing import Player

SWADE, DELUXE = World(game="swade"), World(game="deluxe")
TITLES = [page.title for page in templates.pages(SWADE)]
FILES = sorted(resources.path("reference").iterdir())
SWADE_ONLY = {
    "Knockout Blows",
    "Creative Combat",
    "Chase maneuvers",
    "Battle Effects",
    "Power modifiers",
}


def text(world, query):
    return "\n".join(search.lines(search.find(world, query)[0]))


@pytest.mark.parametrize("game", EDITIONS)
@pytest.mark.parametrize("rules", [(), tuple(each.id for each in setting_rules.every().values())])
def test_every_topic_builds(game, rules):
    pages = templates.pages(World(game=game, rules=rules))
    written = re.findall(
        r"^## ([^{]+?)$", "".join(each.read_text("utf-8") for each in FILES), re.MULTILINE
    )
    assert set(written) <= set(TITLES)
    missing = set(TITLES) - {page.title for page in pages}
    assert missing == (SWADE_ONLY if game == "deluxe" else set())
    for page in pages:
        assert not re.findall(r"[a-z]+_[a-z]+", "\n".join(search.lines(page))), (
            "a name from the code"
        )
        for table in (block for block in page.blocks if isinstance(block, Grid)):
            assert {len(row) for row in table.rows} == {len(table.heads) or 2}, page.title


@pytest.mark.parametrize("world", [SWADE, DELUXE])
def test_each_title_finds_its_own_page(world, monkeypatch):
    pages = templates.pages(world)
    monkeypatch.setattr(templates, "pages", lambda _: pages)
    assert [search.find(world, page.title)[0] for page in pages] == pages


def test_deluxe_shows_nothing_that_it_lacks():
    pages = (
        page for page in templates.pages(DELUXE) if page.title not in ("Setting Rules", "Edges")
    )
    whole = "\n".join(line for page in pages for line in search.lines(page))
    assert [
        word for word in ("Vulnerable", "Distracted", "Stunned", "Athletics") if word in whole
    ] == []


@pytest.mark.parametrize(
    ("query", "swade", "deluxe"),
    [
        ("cover", "Heavy Cover | −6", "Heavy Cover | −4"),
        ("illumination", "Dim light | −2", "Dim light | −1"),
        ("injury", "10–11 | Leg", "11–12 | Head"),
        ("fear table", "22+ | Heart attack", "21+ | Heart attack"),
        ("ammo", "3 | 10", "3 | 9"),
        ("scale", "8 to 11 | Huge | +4 | +2", "8 to 11 | Huge | +4\n"),
        ("social", "1–3 |", "1–2 |"),
        ("out of control", "3–4 | Minor Collision", "3–4 | Spin"),
        ("interrupt", "Opposed Athletics", "Opposed Agility"),
        ("ranks", "16+ | Legendary", "4–7 | Seasoned"),
    ],
)
def test_pages_follow_the_edition(query, swade, deluxe):
    assert swade in text(SWADE, query) and deluxe in text(DELUXE, query)


@pytest.mark.parametrize(
    ("rule", "query", "words"),
    [
        ("wound-cap", "damage", "up to 4 from one hit"),
        ("fast-healing", "fatigue", "every 4 hours"),
        ("heroes-never-die", "incapacitation", "As a failure"),
        ("hard-choices", "bennies", "Those that players spend"),
        ("no-power-points", "powers", "half the cost"),
        ("dumb-luck", "critical failure", "Dumb Luck"),
    ],
)
def test_pages_follow_the_setting_rules(rule, query, words):
    assert words not in text(SWADE, query)
    assert words in text(SWADE.but(rules=(rule,)), query)


@pytest.mark.parametrize(
    ("query", "data", "key", "value"),
    [
        ("damage", arithmetic, "RAISE", 77),
        ("bennies", bennies.STARTING, "hero", 77),
        ("fear", fear, "HEART_ATTACK_CURE", -77),
        ("healing", rest.HEALING_DAYS, "usual", 77),
        ("powers", EDITIONS, "swade", EDITIONS["swade"].but(recharge=77)),
        ("falling", hazards, "DIVING_YARDS", 77),
        ("travel", travel, "MODES", {"foot": travel.Mode("On foot", 77)}),
        ("vehicles", chase, "WRECK_DICE", 77),
        ("mass battles", battle, "FULL_FORCE", 77),
        ("networking", scenes, "MONEY_TALKS", 77),
    ],
)
def test_changing_the_data_changes_the_page(monkeypatch, query, data, key, value):
    assert "77" not in text(SWADE, query)
    (monkeypatch.setitem if isinstance(data, dict) else monkeypatch.setattr)(data, key, value)
    assert "77" in text(SWADE, query)


def test_one_change_reaches_the_rule_and_its_page(monkeypatch):
    row = """
    [option.joker]
    name = "Joker"
    rules = [{kind="modifier", on="trait", add=7, when=["self:joker"]}]
    """
    add_rows(monkeypatch, row)
    play = Player()
    assert play("new hero Ada", "deal", "card Ada RJ")["who"]["Ada"]["modifier"] == 7
    assert "+7" in " ".join(play("rule jokers")["log"])


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("benny", "Bennies"),
        ("GANG UP", "Attack modifiers"),
        ("the drop", "Attack modifiers"),
        ("hardy", "Special Abilities"),
        ("joker’s wild", "Jokers"),
        ("golden hour", "Healing"),
        ("flee", "Chase maneuvers"),
        ("drown", "Drowning"),
        ("armour", "Damage"),
    ],
)
def test_searching(query, title):
    assert search.find(SWADE, query)[0].title == title


def test_the_rule_line_changes_nothing_and_works_at_a_prompt():
    play = Player()
    play("new hero Ada", "hit Ada 12")
    before = play.session.campaign
    assert play("rule soak")["log"][0] == "Soak"
    assert any("Called Shots" in line for line in play("rule")["log"])
    assert play.session.campaign is before
    assert "nothing on" in play.refused("rule xyzzy")
    assert "nothing on" in play.refused("rule (*")


def test_a_line_that_names_a_topic_offers_it():
    play = Player()
    assert "`rule gang up`" in play.refused("gang up")
    assert grammar.completions("grappling", play.session.campaign) == ["rule grappling"]
    assert "rule" not in play.refused("xyzzy")


def test_a_bar_or_a_line_break_in_a_cell_stays_in_that_cell():
    [page] = read_section("# Section\n## Title\n\n" + grid("", [("a|b", "c\n\n## d")]))
    assert page.blocks == (Grid((), (("A|b", "C ## d"),)),)
