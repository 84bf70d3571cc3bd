"""Random lines for any verb of any game, made from the verb's own usage."""

import re
from contextlib import suppress

from swtracker.app import grammar
from swtracker.core.cards import PACK
from swtracker.core.refusal import Refused

_SMALL = ["1", "1", "2", "2", "3", "4", "6"]
_DICE = ["d4", "d6", "d8", "d10", "d12"]
_NAMES = ["Imp", "Kit", "Moor Gate", "Zoë", "<b>&amp;", "Ada"]
FILLERS = {
    **dict.fromkeys(["N", "GAP", "HOURS", "DAYS", "SHOTS", "TOKENS", "ROUNDS", "FACE"], _SMALL),
    **dict.fromkeys(["VALUE", "MOMENTUM", "LIGHT", "MEDIUM", "HEAVY", "HOUR"], _SMALL + _DICE[:2]),
    **dict.fromkeys(["DAMAGE", "TOUGHNESS", "ATTACK", "DEFENSE"], ("3", "6", "10", "14", "25")),
    **dict.fromkeys(["MILES", "OURS", "THEIRS", "PERCENT", "MINUTES"], ("10", "30", "50")),
    **dict.fromkeys(["NAME", "NEW", "TAG", "WORDS"], _NAMES),
    "ROLL": ["1", "3", "5", "9", "14", "die 4", "die 1", "crit", "auto", "auto", "ask"],
    "CARD": PACK,
    "DIE": _DICE,
    "DICE": ["d6", "2d6", "2d8+1", "s8+1", "3s8", "2d6!t5"],
    "TEXT": ["Toughness: 2", "Toughness: 9; Edges: Quick", "Gear: Pike (Str+d8)", "A <i>note"],
    "LINE": ["task new 4 3", "chase new foot", "battle new 10 20", "quick new", "social new"],
    "LINEUP": ["heroes on 1, foes on 3", "Ada drives Cart on 2"],
}
"""What to put for a word in capitals. For any other, the grammar's completions are used."""
_TOKEN = re.compile(r"[\[\]]|[^\s\[\]]+")


def from_usage(chance, verb, campaign):
    forms = re.split(rf", (?={verb.head[0]} )", verb.usage)
    form, *others = chance.choice(forms).split(", or ")
    if others and chance.random() < 0.4:
        form = f"{' '.join(verb.head)} {chance.choice(others)}"
    form = re.sub(r"(\w+), …", r"\1[, \1]", form)
    line, skipping = "", 0
    for token in _TOKEN.findall(re.sub(r"\]\|\S+( [A-Z]+)*", "]", form)):
        if token == "[":
            skipping += bool(skipping) or chance.random() < 0.6
        elif token == "]":
            skipping = max(skipping - 1, 0)
        elif not skipping:
            for _ in range(chance.choice([1, 1, 2, 3]) if token.endswith("…") else 1):
                line = _extended(chance, line, token, campaign)
    return line.strip()


def _extended(chance, line, token, campaign):
    word = chance.choice(token.rstrip(":,").split("|")).rstrip("…") or token
    sign = word[0] if word[0] in "+-±" else ""
    name = word.removeprefix(sign)
    ending = f"{token[-1]} " if token[-1] in ":," and len(token) > 1 else " "
    if word == "xN":
        return f"{line}x{chance.choice(_SMALL)}{ending}"
    if not name.isupper():
        return f"{line}{word}{ending}" if token not in ":," else f"{line}{token} "
    if name not in FILLERS or (name in ("NAME", "VALUE") and chance.random() < 0.6):
        offered = [each for each in grammar.completions(line, campaign) if each.startswith(line)]
        if offered:
            return chance.choice(offered).rstrip() + ending
    sign = chance.choice("+-") if sign == "±" else sign
    return f"{line}{sign}{chance.choice(FILLERS.get(name, _SMALL + _DICE))}{ending}"


def from_completions(chance, verb, campaign):
    """Reaches the options that a usage leaves unsaid."""
    line = f"{' '.join(verb.head)} "
    for _ in range(9):
        with suppress(Refused):
            grammar.parse(line, campaign)
            if chance.random() < 0.4:
                break
        offered = grammar.completions(line, campaign)
        filler = chance.choice([*_SMALL, *_DICE, "+1", "-1", "Kit"])
        line = chance.choice(offered) if offered and chance.random() < 0.8 else f"{line}{filler} "
    return line.strip()


def line_for(chance, verb, campaign):
    return (from_usage if chance.random() < 0.75 else from_completions)(chance, verb, campaign)


def likely_line(chance, verb, session, tries=4):
    """A line for this verb, and if possible one that would be accepted."""
    for _ in range(tries):
        line = line_for(chance, verb, session.campaign)
        with suppress(Refused):
            session.preview(grammar.parse(line, session.campaign))
            break
    return line
