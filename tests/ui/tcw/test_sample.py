"""The sample, played through the window."""

import pytest

from swtracker.app import samples


@pytest.fixture
def bridge(start, tmp_path):
    path = tmp_path / "Bridge.json"
    path.write_text(samples.sample("tcw").but(seed=1).text(), encoding="utf-8")
    return start(path)


def test_a_round_by_keyboard(bridge):
    bridge.press("a", "t", "t", "t", "e")
    bridge.enter("4 4 7")
    assert bridge.who("Marsh Hound")["vitality"] == 1
    bridge.press("u")
    assert "costs 3 Momentum, and 2 is left" in bridge.status
    bridge.press("d", "i", "Return")
    assert bridge.who("Marsh Hound")["conditions"] == ["killed"]
    assert (bridge.who("Corvin Ash")["aid"], bridge.who("Isaude Fenn")["vigor"]) == (1, 3)

    bridge.press("Down", "v")
    bridge.enter("4 4 4")
    bridge.press("f", "Space", "Down")
    bridge.enter("1 1")
    assert "a Consequence" in bridge.text("Prompt")
    bridge.press("x")
    assert "deflects the Consequence" in bridge.text("Log")


def test_a_roll_by_mouse(bridge):
    bridge.click("Corvin Ash", "Characters", row="Corvin Ash")
    bridge.click("Target", "Characters", row="Tollmaster Grebe")
    for chip in ("Ranged Attack", "Surprise", "Position", "Nonlethal"):
        bridge.click(chip, "Pool")
    bridge.click("Magic", "Pool")
    bridge.choose("3")
    bridge.click("Roll 8 dice")
    throw = bridge.campaign.state.throw
    assert (throw.title, throw.hit_target, throw.nonlethal) == (
        "Corvin Ash's Ranged Attack",
        3,
        True,
    )
    assert [each.sides for each in throw.faces] == [10, 8, *[6] * 6]

    bridge.arrange("act Corvin ranged Grebe magic 3 faces 4 4 4 4 4")
    bridge.click("Overwhelm", "Momentum")
    assert "Defense 2" in bridge.rows("Characters")[3]
    bridge.click("New scene", "Prompt")
    assert bridge.who("Tollmaster Grebe")["defense"] == 3


def test_the_last_target_is_not_assisted_by_oversight(bridge):
    bridge.press("a", "t")
    bridge.click("Assist", "Pool")
    assert "Assist needs a target" in bridge.text("Pool")


def test_the_sheet_by_mouse(bridge):
    bridge.click("Lurk d4", "Sheet")
    bridge.choose("d12")
    bridge.click("Vigor 2", "Sheet")
    bridge.click("Wounds 0", "Sheet")
    bridge.choose("2")
    bridge.click("Boar spear", "Sheet")
    bridge.choose("Base damage", "5")
    sheet = bridge.who("Isaude Fenn")
    assert (sheet["dice"]["lurk"], sheet["vigor"], sheet["wounds"]) == (12, 2, 2)
    assert sheet["weapons"][0]["damage"] == 5


def test_a_pool_needs_no_characters(app):
    app.arrange("set game tcw")
    app.click("Any d6", "Pool")
    app.choose("d12")
    app.click("Lower the Hit Target", "Pool")
    app.enter("13 1")
    assert "from 1 to 12" in app.status
    app.press("Escape")
    app.click("Roll 2 dice · 87.5% to succeed")
    assert [each.sides for each in app.campaign.state.throw.faces] == [12, 6]
