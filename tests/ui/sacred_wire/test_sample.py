"""The sample, played through the window."""

import pytest

from swtracker.app import samples
from tests.ui.driver import activate


@pytest.fixture
def wire(start, tmp_path):
    path = tmp_path / "Wire.json"
    path.write_text(samples.sample("sw28").but(seed=1).text(), encoding="utf-8")
    return start(path)


def test_a_game_and_its_aftermath_by_keyboard(wire):
    wire.press("Space", "Down", "Down", "Space", "t")
    assert wire.state["turn"] == "Comptroller Vane"
    assert "Critical 25%" in wire.text("Attack")
    wire.enter("9 3")
    wire.enter("6")
    assert wire.who("Cantor Oss")["out"]
    assert "6+ Severed (rolled)" in wire.text("Tables")

    wire.press("Space", "Down", "Space", "t", "w", "w")
    wire.enter("9 2")
    wire.press("1", "Return")
    assert wire.who("Big Descant")["conditions"] == ["neural-trap"]
    wire.press("g", "Space", *["Down"] * 6, "Space", "m")
    wire.enter("4")
    assert wire.who("Big Descant")["health"] == 10

    wire.press("Ctrl+E")
    assert "Cantor Oss rolls for Injury" in wire.text("Prompt")
    wire.enter("5")
    assert wire.state["lockers"]["Rust Choir"] == ["Tuning fork", "Light armor"]
    wire.enter("7")
    wire.press("c", "Return")
    assert wire.who("Static Mary")["combat"] == 6
    assert "Ready for game 2" in wire.text("Prompt")


def test_a_turn_by_mouse(wire):
    wire.click("Start the game")
    wire.click("Activate", "Squads", row="Comptroller Vane")
    wire.click("Sister Solder", "Squads", row="Sister Solder")
    wire.click("Service pistol", "Attack")
    wire.click("DT", "Attack", nth=1)
    wire.choose("+1 DT")
    wire.click("Roll Combat d10 against Defense d8")
    assert "Sister Solder with Service pistol" in wire.text("Log")
    assert "Last roll" in wire.text("Attack")


def test_the_roster_by_mouse(wire):
    wire.click("Roster")
    wire.click("New", "Squads")
    wire.choose("Model in Night Auditors")
    wire.click("Save", wire.dialog)
    activate(wire.window)
    wire.click("Model", "Squads", row="Model,")
    wire.click("Wits d6", "Model")
    wire.choose("d12")
    wire.click("Add power", "Model")
    wire.choose("Swap")
    wire.click("Lower Health", "Model")
    wire.click("Bolt cutter", "Lockers")
    wire.choose("Give to Model")
    wire.click("d6", "Model")
    wire.choose("2d6")
    wire.click("Heavy 0", "Defaults")
    wire.choose("3")
    wire.click("d20", "Defaults")
    model, world = wire.who("Model"), wire.campaign.state
    assert (model["wits"], model["powers"], model["health"]) == (12, ["swap"], 9)
    assert model["weapons"][0]["damage"] == "2d6"
    assert (world.reduction, world.ladder[-1]) == ((0, 0, 3), 20)


def test_squads_are_typed_into_an_empty_campaign(app):
    app.arrange("set game sw28")
    app.press("n")
    app.enter("squad <b>Red</b>")
    app.enter("Ada Vane combat d10 health 12")
    assert (app.who("Ada Vane")["squad"], app.who("Ada Vane")["max_health"]) == ("<b>Red</b>", 12)
    app.enter("Bo combat d7")
    assert "not d7" in app.status


@pytest.mark.parametrize("workspace", ["Game", "Roster"])
def test_the_longest_table_is_shown_whole(wire, workspace):
    wire.click(workspace)
    wire.click("Promotion", "Tables")
    assert wire.dock("Tables").area.verticalScrollBar().maximum() == 0
