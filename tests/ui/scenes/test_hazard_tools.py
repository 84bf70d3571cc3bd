import pytest


@pytest.fixture
def party(app):
    app.arrange("new hero Ada", "new hero Bo", "new wildcard Cy")
    return app


def test_cold_is_started_rolled_as_time_passes_and_ended(party):
    party.press("Ctrl+D")
    party.click("Light clothes", "Scenes")
    party.click("Bo", "Scenes")
    assert "Vigor d6 −2 light clothes, every 4 hours" in party.text("Scenes")
    party.click("Start", "Scenes")
    assert [party.who(name)["hazards"] for name in ("Ada", "Bo", "Cy")] == [["cold"], [], []]
    party.click("Pass time", party.field("Hazards"))
    assert "Vigor against Cold" in party.text("Scenes")
    party.click("Go to then", "Scenes")
    party.enter("2")
    assert party.state["clock"] == "Day 1, 12:00"
    assert "Fatigue: Cold" in party.text("Initiative")
    party.click("Freezing", "Initiative", row="Ada")
    party.choose("End it")
    party.click("1 hour", "Scenes")
    assert party.who("Ada")["fatigue"] == 0


def test_a_fall_is_for_whoever_is_selected(party):
    party.pick("Cy")
    party.press("Ctrl+D")
    party.click("Falling", "Scenes")
    party.fill("Yards fallen", "16", "Scenes")
    party.click("Roll now", "Scenes")
    party.choose("Type what was rolled")
    assert (party.campaign.prompt.title, party.campaign.prompt.detail) == (
        "Falling damage to Cy",
        "4d6+4",
    )


def test_the_circumstances_are_set_by_keys(party):
    party.press("Ctrl+D", "Tab", "Right", "Tab", "Right", "Tab", "Up")
    assert "Vigor d6 −2 20°F below −2 light clothes +1 cold" in party.text("Scenes")


def test_every_hazard_can_be_shown_in_both_editions(party):
    party.press("Ctrl+D")
    panel = party.field("Hazard")
    kinds = [piece.name for _, piece in panel.sheet.placed if getattr(piece, "bold", 0)][:14]
    for game in ("swade", "deluxe"):
        party.arrange(f"set game {game}")
        shown = set()
        for kind in kinds:
            party.click(kind, "Scenes")
            shown.add(party.text("Scenes"))
        assert len(shown) == 14


def test_bruises_are_treated_from_their_chip(party):
    party.arrange("fatigue Ada 1 from bruises")
    party.click("Fatigue: Bruises", "Initiative", row="Ada")
    party.choose("Treated by", "Bo")
    party.enter("5")
    assert party.who("Ada")["fatigue"] == 0


def test_a_typed_wait(party):
    party.press("Ctrl+T")
    party.fill("Time to pass", "soon")
    party.press("Return")
    assert "must be a number" in party.status
    party.fill("Time to pass", "2 days 30m")
    party.press("Return")
    assert party.state["clock"] == "Day 3, 08:30"


def test_a_roll_that_time_brought_is_still_waiting_after_a_restart(party, start):
    party.arrange("hazard cold Ada", "travel new foot 48", "travel go")
    path = party.window.controller.session.path
    party.window.close()
    again = start(path)
    again.enter("2")
    again.enter("9")
    assert (again.who("Ada")["fatigue_from"], again.state["travel"]["covered"]) == (["Cold"], 24)


def test_a_journey(party):
    party.press("Ctrl+2")
    party.click("Travel", "Scenes")
    party.choose("On horseback", "3 days")
    party.fill("Miles in all", "75")
    party.press("Return")
    party.click("Safe country", "Scenes")
    party.choose("Dangerous country")
    party.arrange("stack 2S QH 3S")
    party.click("Until something happens", "Scenes")
    assert "60 of 75 miles" in party.text("Scenes") and "Strangers" in party.text("Scenes")
    party.click("Travel a day", "Scenes")
    assert "Arrived" in party.text("Scenes")
