"""However a campaign or its journal is damaged, it is refused clearly or else it plays on."""

import random
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from tests import mutations


@pytest.mark.parametrize("damage", [mutations.damaged_campaign, mutations.damaged_journal])
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_it_is_refused_or_plays_on(damage, seed):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "Fuzzed.json")
        note(damage(random.Random(seed), path))
        session = mutations.opened(path)
        assert session or damage is mutations.damaged_campaign
        if session:
            mutations.plays_on(session)
