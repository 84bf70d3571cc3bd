import pytest


@pytest.fixture(autouse=True)
def cast(gm):
    gm("new hero Ada: Toughness: 5", "new wildcard Cy", "new extra Thug x3: Toughness: 5")


def deal(gm, cards="AS KS QS"):
    return gm(f"stack {cards}", "deal")


def turns(gm, count):
    """Whose turn it is now, and after each `next`."""
    return [gm.reply["turn"], *(gm("next")["turn"] for _ in range(count - 1))]


class TestHold:
    @pytest.mark.parametrize(
        ("rolls", "order", "outcome"),
        [
            ("7 vs 5", ["Ada", "Cy", "Thug"], "Ada interrupts Cy"),
            ("5 vs 5", ["Ada", "Cy", "Thug"], "Ada acts at the same moment as Cy"),
            ("5 vs 7", ["Cy", "Ada", "Thug"], "Ada is too slow, and goes straight after Cy"),
            ("1 vs crit", ["Ada", "Cy", "Thug"], "Ada interrupts Cy"),
        ],
    )
    def test_interrupts(self, gm, rolls, order, outcome):
        deal(gm)
        assert gm("hold", f"interrupt Ada {rolls}")["log"][-1] == outcome
        assert gm.who("Ada")["hold"] is False
        assert turns(gm, 3) == order

    def test_a_joker_interrupts_with_no_roll(self, gm):
        deal(gm, "BJ RJ 2C")
        assert gm("interrupt Ada")["prompt"] is None
        assert turns(gm, 3) == ["Ada", "Cy", "Thug"]

    def test_a_held_joker_loses_its_bonus_next_round(self, gm):
        deal(gm, "RJ 3C 2C")
        gm("hold")
        ada = deal(gm, "4C 5C")["who"]["Ada"]
        assert (ada["hold"], ada["modifier"]) == (True, 0)

    def test_only_a_holder_or_a_joker_can_cut_in(self, gm):
        deal(gm)
        assert gm.refused("act Cy") == "Cy is not on Hold and has no Joker to act on"

    @pytest.mark.parametrize("status", ["shaken", "stunned"])
    def test_the_shaken_and_stunned_lose_it_and_cannot_take_it(self, gm, status):
        deal(gm)
        assert gm("hold", f"status Ada +{status}")["who"]["Ada"]["hold"] is False
        assert turns(gm, 2) == ["Cy", "Thug"]
        deal(gm)
        assert "cannot go on Hold" in gm.refused("hold")

    def test_timers_wait_until_the_holder_has_acted(self, gm):
        gm("status Ada +distracted")
        deal(gm)
        assert gm("hold", "act Ada")["who"]["Ada"]["modifier"] == -2
        assert gm("next")["who"]["Ada"]["modifier"] == 0

    def test_a_reroll_can_win_an_interrupt(self, gm):
        deal(gm)
        assert gm("hold", "interrupt Ada 7 vs 5", "reroll 9")["turn"] == "Cy"
        assert gm.who("Cy")["bennies"] == 1


class TestSurprise:
    def test_those_who_fail_notice_miss_round_one(self, gm):
        assert gm("surprise foes")["prompt"] == {"kind": "roll", "who": "Cy"}
        gm("4", "3")
        reply = deal(gm, "2C 3C")
        assert (reply["order"], reply["turn"]) == (["Cy", "Ada"], "Cy")
        assert reply["who"]["Ada"]["hold"] is True
        assert deal(gm, "4C 5C")["order"] == ["Thug", "Cy"]

    def test_danger_sense_adds_two_and_a_raise_starts_on_hold(self, gm):
        gm("edit Ada: Notice d6; Edges: Danger Sense", "surprise heroes", "die 6")
        assert gm.who("Ada")["hold"] is True

    def test_by_hand_and_only_before_the_deal(self, gm):
        gm("surprised Cy")
        assert deal(gm, "2C 3C")["order"] == ["Thug", "Ada"]
        assert "before the first deal" in gm.refused("surprise foes")


class TestLatecomers:
    def test_they_wait_for_the_next_deal(self, gm):
        deal(gm)
        assert gm("new extra Imp")["order"] == ["Ada", "Cy", "Thug"]
        assert deal(gm, "2C 3C 4C 5C")["turn"] == "Imp"

    def test_dealt_in_on_a_card_already_called_they_go_next(self, gm):
        deal(gm, "KS QS JS")
        gm("next", "new extra Imp", "stack AS", "dealin Imp")
        assert turns(gm, 3) == ["Cy", "Imp", "Thug"]
        assert gm.refused("dealin Imp") == "Imp is already in this round"


def test_a_hidden_foe_is_dealt_in_and_logged_in_secret(gm):
    gm("hide Cy")
    assert deal(gm)["order"] == ["Ada", "Cy", "Thug"]
    gm("status Cy +prone")
    assert [event.audience for event in gm.outcome.events] == ["gm"]
    gm("reveal Cy", "status Cy -prone")
    assert [event.audience for event in gm.outcome.events] == ["players"]


class TestSquads:
    def test_a_split_member_gets_a_card_of_their_own_next_round(self, gm):
        deal(gm)
        assert gm("split Thug 2")["who"]["Thug 2"]["card"] == "QS"
        assert deal(gm, "2C 3C 4C 5C")["order"] == ["Thug 2", "Thug", "Cy", "Ada"]
        assert gm.refused("split Thug 2") == "Thug 2 is already alone"

    def test_a_hero_who_is_sitting_out_cannot_be_split(self, gm):
        gm("remove Ada")
        assert "Ada" in gm.refused("split Ada")

    def test_allies_share_a_heros_card_joker_and_turn(self, gm):
        gm("new ally Guard x2", "share Guard Ada", "status guard2 +shaken")
        reply = deal(gm, "RJ 3C 2C")
        assert (reply["order"], reply["who"]["Guard 1"]["modifier"]) == (["Ada", "Cy", "Thug"], 2)
        assert reply["due"] == [{"kind": "unshake", "who": "Guard 2"}]
        gm("share Guard off")
        assert deal(gm, "2C 3C 4C 5C")["turn"] == "Guard"

    def test_allies_keep_the_card_when_their_hero_leaves(self, gm):
        gm("new ally Guard x2", "share Guard Ada")
        deal(gm)
        assert gm("remove Ada")["order"] == ["Guard", "Cy", "Thug"]
        assert gm.reply["turn"] == "Guard"

    def test_a_squad_that_falls_loses_its_turn(self, gm):
        deal(gm, "AS 2C KS")
        assert gm("hit all Thug 9", "next")["turn"] == "Cy"

    def test_a_second_squad_goes_on_counting(self, gm):
        assert list(gm("new extra Thug x2")["who"])[-3:] == ["Thug 3", "Thug 4", "Thug 5"]

    def test_a_member_can_be_named_with_a_space_at_the_end_of_a_line(self, gm):
        reply = gm("status thug2 +shaken", "unshake Thug 2")
        assert reply["prompt"] == {"kind": "roll", "who": "Thug 2"}


def test_the_end_of_a_fight(gm):
    deal(gm)
    gm("new hero Bo", "wounds Bo 4", "status Bo +bleeding-out", "status Ada +vulnerable", "hold")
    reply = gm("end")
    assert (reply["round"], reply["turn"], list(reply["who"])) == (0, None, ["Ada", "Bo"])
    assert (gm.who("Ada")["hold"], gm.who("Ada")["conditions"]) == (False, [])
    assert gm.who("Bo")["conditions"] == ["bleeding-out"]


def test_a_hero_sits_out_and_comes_back_as_they_were(gm):
    assert "Ada" not in gm("wounds Ada 2", "remove Ada")["who"]
    assert gm("add Ada")["who"]["Ada"]["wounds"] == 2


class TestSkippedWhileBleedingOut:
    @pytest.fixture(autouse=True)
    def ada_goes_last(self, gm):
        gm("benny Ada 0", "status Ada +bleeding-out")
        deal(gm, "2C KS QS")

    def test_the_tracker_makes_the_roll(self, gm):
        gm("set dice app")
        before = gm.log
        deal(gm, "2D KH QH")
        assert gm.log.removeprefix(before).count("Vigor d6") == 1

    def test_the_table_is_reminded_of_its_roll_and_the_deal_goes_on(self, gm):
        reply = deal(gm, "2D KH QH")
        assert (reply["round"], reply["prompt"]) == (2, None)
        assert gm.log.count("Ada still owes a roll against Bleeding Out") == 1

    def test_a_roll_that_was_made_is_not_owed(self, gm):
        gm("next", "next", "bleed Ada 5")
        deal(gm, "2D KH QH")
        assert "owes" not in gm.log
