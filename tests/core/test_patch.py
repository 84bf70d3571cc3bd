from collections.abc import Mapping
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swtracker.core.cards import Card
from swtracker.core.frozen import Frozen
from swtracker.core.patch import Edit, diff, inverse, patched
from swtracker.storage.history import Change


class Item(Frozen):
    count: int = 0
    tags: tuple[str, ...] = ()


class Box(Frozen):
    card: Card | None = None
    lid: Item | None = None
    row: tuple[Item, ...] = ()
    named: Mapping[str, Item] = {}


letters = st.sampled_from("abcd")
items = st.builds(Item, count=st.integers(0, 2), tags=st.lists(letters, max_size=3))
boxes = st.builds(
    Box,
    card=st.sampled_from([None, "AS", "2C"]),
    lid=st.none() | items,
    row=st.lists(items, max_size=4),
    named=st.dictionaries(letters, items),
)


@given(boxes, boxes)
def test_a_patch_applies_both_ways_through_json_with_keys_in_order(old, new):
    change = Change.of("change", diff(old, new))
    assert patched(old, change.patch("do")).model_dump_json() == new.model_dump_json()
    assert patched(new, change.patch("undo")).model_dump_json() == old.model_dump_json()


def test_equal_values_have_no_patch():
    assert diff(Box(row=[Item(count=1)]), Box(row=[Item(count=1)])) == ()


def test_a_patch_holds_only_what_changed():
    old = Box(row=[Item(count=n) for n in range(50)], named={"a": Item(), "b": Item()})
    new = old.but(row=(*old.row, Item(count=7)), named={**old.named, "b": Item(count=2)})
    assert diff(old, new) == (
        Edit(("row",), [], [{"count": 7}], 50),
        Edit(("named", "b", "count"), 0, 2),
    )


def test_a_removed_key_comes_back_in_its_place():
    old = Box(named=dict.fromkeys("abc", Item()))
    new = Box(named=dict.fromkeys("ac", Item()))
    assert list(patched(new, inverse(diff(old, new))).named) == ["a", "b", "c"]


def test_a_change_of_order_alone_is_a_change():
    old, new = (Box(named=dict.fromkeys(keys, Item())) for keys in ("ab", "ba"))
    assert list(patched(old, diff(old, new)).named) == ["b", "a"]


def test_patched_values_have_their_types_and_share_the_rest():
    old = Box(lid=Item())
    new = patched(old, [Edit(("card",), None, "AS")])
    assert new.card.name == "Ace of Spades"
    assert new.lid is old.lid


def test_a_misspelt_field_is_not_copied_in():
    with pytest.raises(TypeError, match="Item has no field 'cuont'"):
        Item().but(cuont=1)


@given(st.lists(boxes, min_size=3, max_size=4))
def test_patches_apply_one_after_another(values):
    patch = [edit for old, new in pairwise(values) for edit in diff(old, new)]
    assert patched(values[0], patch).model_dump_json() == values[-1].model_dump_json()


def test_a_key_is_removed_by_name_wherever_it_has_got_to():
    old, new = (Box(named=dict.fromkeys(keys, Item())) for keys in ("abc", "ac"))
    shuffled = Box(named=dict.fromkeys("bca", Item()))
    assert list(patched(shuffled, diff(old, new)).named) == ["c", "a"]
    with pytest.raises(KeyError):
        patched(new, diff(old, new))


def test_an_owner_is_copied_once_for_all_the_edits_within_it(monkeypatch):
    old = Box(named={f"k{n}": Item() for n in range(50)})
    patch = diff(old, Box(named=dict.fromkeys(old.named, Item(count=1, tags=("a",)))))
    copied, but = [], Frozen.but
    monkeypatch.setattr(Frozen, "but", lambda each, **new: copied.append(each) or but(each, **new))
    patched(old, patch)
    assert (len(patch), len(copied)) == (100, 51)
