"""Random lines, valid and not, and what must hold after each."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from swtracker.app import grammar, script
from swtracker.app.validating import validated
from swtracker.core.cards import PACK
from swtracker.core.refusal import Refused
from swtracker.games.savage import conditions
from swtracker.games.savage.editions.setting_rules import SETTING_RULES

CAST = (
    "new hero Ada: Skills: Spellcasting d8; Toughness: 5; Power Points: 15; "
    "Edges: Level Headed, Quick, Tactician, Elan, Calculating, Harder to Kill",
    "new hero Bo: Toughness: 6; Hindrances: Hesitant; Edges: Frenzy, Dead Shot; "
    "Gear: Axe (Str+d6), SMG (Range 12/24/48, Damage 2d6, RoF 3, Shots 30)",
    "new wildcard Cy: Toughness: 6; Edges: Danger Sense; Special Abilities: Fast Regeneration",
    "new extra Thug x3: Toughness: 5",
    "new ally Guard x2",
)
FILLERS = {
    "who": ["Ada", "Ada", "Bo", "Cy", "Cy", "thug1", "thug2", "Thug", "guard", "guard2", "Imp"],
    "roll": ["", "", "1", "3", "5", "9", "die 4", "die 1", "crit", "auto", "ask", "total -1"],
    "card": ["AS", "2C", "5d", "10H", "RJ", "BJ", "1X"],
    "damage": ["3", "6", "10", "14", "25", "25 nonlethal", "9 ap 2"],
    "level": ["0", "1", "3", "+1", "-1", "+9"],
    "status": ["shaken", "stunned", "distracted", "bound", "defending", "bleeding-out", "dead"],
    "kind": ["", "", "soak", "incapacitation", "unshake", "trait", "attack", "damage", "resist"],
    "one": ["Ada", "Ada", "Bo", "Bo", "Cy", "Cy", "thug1", "thug2", "guard2"],
    "option": [
        *["", "", "", "wild", "drop", "gang 2", "called head", "nonlethal", "touch", "disarm"],
        *["area", "range long", "cover heavy obstacle 4", "frenzy", "near thug3", "+4"],
    ],
    "power": ["Bolt", "Blast", "Healing", "Entangle", "Protection", "Smite", "Deflection"],
    "trait": ["Taunt", "Intimidation", "Agility", "Fighting"],
    "rule": [each.word for each in SETTING_RULES],
    "junk": ['"', ",", ":", "x0", "−2", "é", "٣", "²", "d", "{", "9" * 30, "all", "\ud800", "\0"],
}
FORMS = """
    deal | next | next | next | next | end | hold | hold {who} | act {who} | redraw {who}
    interrupt {who} {roll} | card {who} {card} | dealin {who} | give Ada {who} | shuffle
    stack {card} {card} | surprise foes | surprise heroes | surprised {who} | session
    hit {who} {damage} | hit {who} {damage} | hit {who}, {who} {damage} | hit all thug {damage}
    soak {roll} | soak {who} {roll} | take | {roll} | reroll {kind} {roll} | reroll {kind} {roll}
    amend {kind} +4 | amend {kind} -4 | correct {kind} {roll} | unshake {who} {roll}
    unshake {who} benny | unstun {who} {roll} | bleed {who} {roll} | spend {who}
    wounds {who} {level} | fatigue {who} {level} | benny {who} {level} | benny gm {level}
    benny party {level} | status {who} +{status} | status {who} -{status} | injury {who} +leg
    roll {who} Notice {roll} | damage Bo axe {roll} | s8+1 {roll} | 2d6!t5 | 3s8 {roll}
    new extra Imp | new wildcard Imp x2 | remove {who} | retire {who} | add {who} | split {who}
    share {who} {who} | share {who} off | side {who} foe | side {who} hero | hide {who}
    edit {who}: Toughness: 2 | edit {who}: Toughness: 20 | rename {who} Imp | note {junk}
    set dice app | set dice table | set dice mixed | set cards app | set cards table
    undo | redo | show | set game deluxe | set game swade | set rule {rule} on | set rule {rule} on
    attack {one} {one} {option} {roll} | attack {one} {one} {option} {option} {roll} | accept {roll}
    attack Bo {one}, {one} with smg rof 3 {option} | attack all thug {one}, {one} {option}
    withdraw {one} from {one} | smash {one} 6 {roll} | finish {one} | reload Bo | light dark
    test {one} {one} {trait} {roll} | test {one} {one} {trait} 9 vs 2 | oppose {one} Vigor {one}
    support {one} {one} {trait} {roll} | grapple {one} {one} {roll} | grapple {one} {one} 9 vs 2
    crush {one} {one} {roll} | escape {one} {roll} | release {one} | defend {one} | aim {one}
    fulldefense {one} {roll} | run {one} | actions {one} 2 | effect {one} Rage parry -2 rounds 2
    cast Ada {power} on {one} {roll} | cast {one} {power} on {one}, {one} {roll} | pp Ada benny
    cast Ada {power} on {one} short 1 {roll} | maintain Ada {power} | dismiss Ada {power}
    conviction {one} +1 | conviction {one} use | borrow {one} Frenzy | tactics Ada {roll}
    fear {one} terror -4 {roll} | fear party nausea | fear {one} terror -20 2 | heal {one} {roll}
    heal {one} by {one} {roll} | stabilize {one} {roll} | mend {one} {roll} | wake {one} {roll}
    regenerate Cy {roll} | rest party 2 | aftermath | recap
"""
LINES = [form.strip() for row in FORMS.strip().splitlines() for form in row.split("|")]


def random_line(chance, campaign):
    prompt = campaign.prompt
    if prompt and chance.random() < 0.5:
        if prompt.takes == "cards":
            return " ".join(chance.sample(PACK, prompt.detail.count(",") + 1))
        return chance.choice(["auto", "3", "5", "9", *(each.word for each in prompt.choices)])
    words = [
        word.format_map({name: chance.choice(values) for name, values in FILLERS.items()})
        for word in chance.choice(LINES).split()
    ]
    if chance.random() < 0.08:
        words[chance.randrange(len(words))] = chance.choice(FILLERS["junk"])
    return " ".join(words)


def content(campaign):
    """All that an undo restores, with the order of every mapping."""
    return campaign.but(revision=0).text()


def play_checked(session, line):
    """Run a line. Its preview changes nothing, nor does its refusal, and its undo is exact."""
    before = session.campaign
    was = content(before)
    grammar.completions(line, before)
    with suppress(Refused):
        session.preview(grammar.parse(line, before))
    assert session.campaign is before
    with suppress(Refused):
        outcome = session.run(grammar.parse(line, before))
        json.dumps(script.reply(session.campaign, outcome, None))
    assert content(before) == was
    if session.campaign is before or line.split()[0] in ("undo", "redo"):
        return
    played = session.campaign
    now = content(played)
    session.retrace("undo")
    assert content(session.campaign) == was
    session.retrace("redo")
    assert content(session.campaign) == now
    check_cards(played.state)
    check_ties(played.state)
    # Loading also refuses a count below zero, and a turn or an id that leads nowhere.
    assert content(validated(json.loads(now), Path("saved"))) == now
    assert not played.prompt or played.prompt.who in ("", *played.state.cast)


def check_cards(world):
    deck, rows = world.deck, world.fight.rows.values()
    assert sorted(deck.undrawn + deck.in_play + deck.discards) in (sorted(PACK), sorted(PACK * 2))
    assert Counter(card for row in rows for card in row.drawn + row.spare) <= Counter(deck.in_play)
    assert all(row.card in row.drawn for row in rows if row.card)
    assert not any(world.fight.rows[row.leader].leader for row in rows if row.leader)
    if current := world.fight.current:
        assert (current.phase, current.leader) == ("acting", None)


def check_ties(world):
    """Grapples join two who are in the fight, and statuses are those of the edition."""
    for each in world.present:
        assert set(conditions.current(each, world)) <= set(conditions.available(world))
        for victim in each.grappling:
            assert victim in world.fight.row_of
            assert not each.out
            assert any(map(world.cast[victim].has, conditions.HELD))
