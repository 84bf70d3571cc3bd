import threading

import pytest

from swtracker.app.savage import workers
from swtracker.app.savage.forecasting import Forecast
from swtracker.games.savage.forecast import tuning
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.savage.forecast import dock as docks

pytestmark = pytest.mark.slow

SWORD = "Attributes: Vigor d8; Skills: Fighting d8; Toughness: 5; Gear: sword (Str+d8)"


@pytest.fixture(scope="module", autouse=True)
def _workers():
    yield
    workers.rest()


@pytest.fixture
def finished(app, qtbot, monkeypatch):
    """Waits for the dock to do its work, and gives what it shows."""
    monkeypatch.setattr(docks, "Forecast", lambda: Forecast(fights=200))
    monkeypatch.setattr(tuning, "FIGHTS", 200)

    def wait():
        qtbot.waitUntil(lambda: not app.dock("Forecast").busy, timeout=60_000)
        return app.text("Forecast")

    app.arrange(f"new hero Ada: {SWORD}")
    return wait


def test_the_fight_is_forecast_when_called_for_and_followed(app, finished):
    assert "Forecast" not in [each.windowTitle() for each in app.window.findChildren(docks.Dock)]
    app.press("Ctrl+Shift+F")
    assert "needs a foe" in finished()
    app.arrange(f"new extra Thug x2: {SWORD}", "benny Ada 1")
    before, shown = app.campaign, finished()
    assert all(
        each in shown for each in ("Heroes win", "200 fights", "Full", "As now", "No Bennies")
    )
    app.click("Spread out", "Forecast")
    app.choose("Focus")
    assert "All go for one foe" in finished()
    app.click("Sample", "Forecast")
    first = finished()
    app.click("Another", "Forecast")
    assert "Round 1" in first and finished() != first
    assert app.campaign is before
    app.click("Close", "Forecast")
    assert app.dock("Acting").isVisible() and app.dock("Forecast").isHidden()


def test_an_encounter_is_tuned_and_matched_up_in_prep(app, finished):
    app.arrange(
        f"library add Tough: {SWORD}", "encounter new Alley", "encounter add Alley: 7 Tough"
    )
    app.click("Prep")
    app.click("Forecast", "Encounter")
    assert "Alley" in finished()
    app.click("75%", "Forecast")
    app.choose("90%")
    app.click("Tune", "Forecast")
    assert "Tough ×1 · " in finished()
    app.click("Tough ×1", "Forecast")
    (encounter,) = app.campaign.state.encounters.values()
    assert [group.count for group in encounter.groups.values()] == [1]
    app.click("Matchups", "Forecast")
    assert all(each in finished() for each in ("The heroes attack", "The foes attack", "sword"))


def test_a_typed_forecast_runs_in_the_dock_and_can_be_cancelled(app, qtbot):
    app.arrange(f"new hero Ada: {SWORD}", f"new extra Thug: {SWORD}", "forecast 1000000 focus")
    qtbot.waitUntil(lambda: "Heroes win" in app.text("Forecast"), timeout=60_000)
    app.click("Cancel", "Forecast")
    assert all(each in app.text("Forecast") for each in ("Heroes win", "Run again", "Focus"))


def test_early_and_outdated_figures_say_that_they_are(app, qtbot, finished, monkeypatch):
    app.arrange(f"new extra Thug x2: {SWORD}")
    app.press("Ctrl+Shift+F")
    assert "So far" not in finished()
    batches, in_worker = threading.Semaphore(0), workers.in_worker
    monkeypatch.setattr(workers, "in_worker", lambda *a: batches.acquire() and in_worker(*a))
    try:
        app.arrange("add Thug")
        shown = app.text("Forecast")
        assert "from before the change" in shown and "Heroes win" not in shown
        batches.release()
        qtbot.waitUntil(lambda: "So far Heroes win" in app.text("Forecast"), timeout=60_000)
        assert "only 5 fights" in app.text("Forecast")
    finally:
        batches.release(9)
    assert "most at risk" in finished()


def test_odds_show_where_a_roll_is_decided(app):
    app.arrange(f"new hero Ada: {SWORD}")
    app.pick("Ada")
    views = app.dock("Acting").findChildren(SheetView)
    die = next(p for view in views for _, p in view.sheet.placed if p.name == "Fighting d8")
    assert die.whole_tip().startswith("Fighting d8: 81% to succeed")
    app.arrange("hit Ada 13")
    assert "25% to Soak both" in app.text("Turn")
    app.arrange("soak 2")
    assert "Benny reroll · 81% to succeed" in app.text("Log")
    app.arrange("deal")
    assert "to succeed" in app.text("Turn")


def test_a_dramatic_task_shows_its_chance_in_prep_and_as_it_runs(app):
    app.arrange("new hero Ada: Skills: Repair d8", "encounter new Vault")
    app.click("Prep")
    app.click("Scene", "Encounter")
    app.choose("Dramatic Task", "Challenging")
    assert "to finish, with d8s" in app.text("Encounter")
    app.arrange("task new 1 1 with Repair", "stack 5H", "deal")
    app.click("Scenes")
    assert "81% to finish" in app.text()


@pytest.fixture
def with_verdicts():
    """Asking for this lets Prep work them out."""


def test_every_prepared_encounter_has_a_verdict(app, qtbot, with_verdicts):
    app.arrange(f"new hero Ada: {SWORD}", f"library add Tough: {SWORD}")
    app.arrange("encounter new Siege", "encounter add Siege: 9 Tough")
    app.arrange("encounter new Alley", "encounter add Alley: 1 Tough")
    app.click("Prep")
    dock = app.dock("Encounter")
    qtbot.waitUntil(lambda: not dock.verdicts.busy, timeout=60_000)
    verdicts = {
        e.name: dock.verdicts.of(key).verdict for key, e in app.campaign.state.encounters.items()
    }
    assert verdicts["Siege"] == "Deadly" != verdicts["Alley"]
    assert "Forecast: " in app.text("Encounter")


@pytest.mark.parametrize("field", ["Search", "Add to the encounter"])
def test_a_named_foe_is_tried_out_with_the_party(app, qtbot, with_verdicts, monkeypatch, field):
    tried = []
    monkeypatch.setattr(workers, "when_idle", lambda trial, *_: tried.append(trial))
    app.arrange(f"new hero Ada: {SWORD}")
    app.click("Prep")
    app.fill(field, "Ogre")
    qtbot.waitUntil(lambda: not app.dock("Encounter").verdicts.busy, timeout=60_000)
    assert [each.name for each in tried[-1].world.present] == ["Ada", "Ogre"]
