"""Free dice, in the notations that Savage Worlds players type."""

import re

from swtracker.core.dice import check_count, read_sum
from swtracker.core.events import Modifier
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import plain_minus, quoted
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import WILD_DIE, SumCheck, TraitCheck
from swtracker.games.savage.dice.traits import SIDES, Die

MOST_REPEATS = 100

_N = "[0-9]{1,6}"
_REPEAT = re.compile(rf"({_N})[x×](?=[sed{{0-9])(.+)")
_TRAIT = re.compile(rf"({_N})?(sw|s|e)({_N})((?:[wt+-]{_N})*)")
_KEEP_HIGHEST = re.compile(rf"\{{1?d({_N})[x!],1?d({_N})[x!]\}}kh1?(.*)")
_OPTION = re.compile(rf"([wt+-])({_N})")
_TARGET = re.compile(rf"t({_N})")
_LOOKS_LIKE_DICE = re.compile(r"(?:[0-9]*[x×])?[0-9]*(sw|s|e|d)[0-9]|\{")


class Notation(Record):
    check: TraitCheck | SumCheck
    repeats: int = 1


def looks_like_dice(text: str) -> bool:
    return bool(_LOOKS_LIKE_DICE.match(text.lower()))


def read_dice(text: str) -> Notation:
    bare = "".join(plain_minus(text).lower().split())
    repeats = 1
    if repeat := _REPEAT.fullmatch(bare):
        repeats, bare = int(repeat[1]), repeat[2]
        if not 1 <= repeats <= MOST_REPEATS:
            raise Refused(f"A roll can be repeated 1 to {MOST_REPEATS} times, not {repeats:,}")
    if keep := _KEEP_HIGHEST.fullmatch(bare):
        bare = f"s{keep[1]}w{keep[2]}{keep[3]}"
    check: TraitCheck | SumCheck
    if trait := _TRAIT.fullmatch(bare):
        check = _trait_check(trait)
        check_count(check.count * repeats)
    elif bare.startswith(("s", "e", "{")):
        raise Refused(f"{quoted(text)} is not a Trait roll such as s8+2, e6 or s12w10t8")
    else:
        target = _TARGET.search(bare)
        dice = read_sum(_TARGET.sub("", bare, count=1))
        check = SumCheck(dice, target=int(target[1]) if target else None)
        check_count(dice.count * repeats)
    return Notation(check, repeats)


def _trait_check(match: re.Match[str]) -> TraitCheck:
    wild = 0 if match[2] == "e" else WILD_DIE
    check = TraitCheck("", Die.of(_sides(match[3])), wild, (), USUAL_TARGET, int(match[1] or 1))
    bonus = 0
    for option, number in _OPTION.findall(match[4]):
        if option == "w":
            check = check.but(wild=_sides(number))
        elif option == "t":
            check = check.but(target=int(number))
        else:
            bonus += int(option + number)
    return check.but(modifiers=(Modifier(bonus, ""),))


def _sides(text: str) -> int:
    if int(text) not in SIDES:
        raise Refused(f"A Trait die is a d4, d6, d8, d10 or d12, not a d{text}")
    return int(text)
