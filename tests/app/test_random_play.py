import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.app.invariants import play_checked
from tests.app.random_lines import CAST, fight_line
from tests.playing import Player


def fight(seed, *settings):
    player = Player(seed=seed)
    player(*CAST, *settings)
    return player.session


@pytest.mark.parametrize("cards", ["app", "table"])
@pytest.mark.parametrize("dice", ["mixed", "table", "app"])
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_random_lines_keep_a_campaign_sound(dice, cards, seed):
    session = fight(seed, f"set dice {dice}", f"set cards {cards}")
    chance = random.Random(f"{dice} {cards} {seed}")
    for _ in range(50):
        play_checked(session, fight_line(chance, session.campaign))


@given(
    start=st.sampled_from(["", "roll ", "hit ", "new hero ", "edit Ada: ", "note ", "set name "]),
    text=st.text(min_size=1, max_size=20) | st.text('sedwtx!+-{},:" 0123468', max_size=12),
)
def test_any_text_is_played_or_refused(start, text):
    play_checked(fight(1), start + text)
