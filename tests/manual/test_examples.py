"""Every example in the manual is run."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from swtracker import cli
from swtracker.app import grammar, starters
from swtracker.app.campaign import blank
from swtracker.app.session import Session
from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import reader
from swtracker.games.savage.formats.records.node import Node
from tests.extra_rows import add_rows
from tests.manual.pages import PAGES, ROOT, blocks, spans
from tests.playing import Player

STAGES = Path(__file__).parent / "stages"
GAMES = {"sacred-wire-28": "sw28", "tcw": "tcw"}
# Capitals stand for what the GM fills in, though not in a card or a name's initial.
FORM = re.compile(r"[\[|…±]|\b(?:N|[A-Z]{3,})\b")


@cache
def stages(game):
    """Each paragraph of the game's file after the first is played on top of the first."""
    cast, *scenes = (STAGES / f"{game}.txt").read_text(encoding="utf-8").split("\n\n")
    made = [starters.stocked("Manual", game).but(seed=1)]
    for at, script in enumerate([cast, *scenes]):
        gm = Player(Session(made[min(at, 1)]))
        gm(*(line for line in script.splitlines() if not grammar.is_blank(line)))
        made.append(gm.session.campaign)
    return made


def is_line(text, campaign):
    """A verb by itself is only being named."""
    verb = grammar.verb_of(text, campaign)
    return verb and len(text.split()) > len(verb.head) and "--" not in text


def lines():
    for page in (each for each in PAGES if each.name != "CHANGELOG.md"):
        game = GAMES.get(page.stem, "swade")
        campaign = blank("Manual", game=game)
        fenced = (line for block in blocks(page, "") for line in block.splitlines())
        inline = (each for each in spans(page) if is_line(each, campaign))
        for line in dict.fromkeys([*fenced, *inline]):
            if not FORM.search(line):
                yield pytest.param(game, line, id=f"{page.stem}: {line}")


@pytest.mark.parametrize(("game", "line"), list(lines()))
def test_a_line_is_accepted_where_it_makes_sense(game, line, monkeypatch):
    monkeypatch.setattr("swtracker.games.savage.forecast.tuning.FIGHTS", 100)
    refusals = []
    for campaign in stages(game):
        try:
            assert Player(Session(campaign))(line)["ok"]
            return
        except Refused as refusal:
            refusals.append(str(refusal))
    pytest.fail(f"No stage accepts it: {list(dict.fromkeys(refusals))}")


@pytest.mark.parametrize(
    "block", [block for page in PAGES for block in blocks(page, "console")], ids=lambda b: b[:30]
)
def test_a_terminal_shows_what_the_manual_says(block, tmp_path, monkeypatch, capsys):
    """`cat` makes the file that it shows."""
    monkeypatch.chdir(tmp_path)
    for step in f"\n{block}".split("\n$ ")[1:]:
        call, _, shown = step.rstrip("\n").partition("\n")
        program, *arguments = shlex.split(call)
        if program == "cat":
            Path(*arguments).write_text(f"{shown}\n", encoding="utf-8")
        else:
            assert (program, cli.main(arguments)) == ("swtracker", 0)
            printed = capsys.readouterr()
            assert (printed.err + printed.out).rstrip() == shown


def python_example(number):
    names = {}
    exec(blocks(ROOT / "docs/contributing/extending.md", "python")[number], names)
    return names


def test_the_example_edge(gm, monkeypatch):
    add_rows(monkeypatch, blocks(ROOT / "docs/contributing/extending.md", "toml")[0])
    gm("new hero Ada: Edges: Luck, Charmed Life", "session")
    assert gm.who("Ada")["bennies"] == 6


def test_the_example_importer():
    example, record = python_example(0), Node({"cardTitle": "Eel", "dice": "Agility d10"})
    assert example["is_card"](record)
    block = reader.read(example["fields"](record)).block
    assert (block.name, block.attributes) == ("Eel", {"agility": "d10"})
