"""Hits that are changed, or land, after other things have happened."""

from bot.ui import offers
from bot.ui.offers.offer import Press
from rules import events as e
from rules.input.ability_fields import AbilityText
from tests.rules.table import AMY, GM, LOW, c, downed, duel, guarded, last_action, party, use


def test_waiting_hit_status_counts_from_the_new_fight():
    t = guarded(hp=10)
    for _ in range(6):
        t.next()
    t.end().hit("Amy", 12, status="Stunned").start_next().do(c.Skip())
    assert t["Amy"].status_named("Stunned").last_turn == 1


def test_a_friendly_status_is_no_hit():
    t = guarded().hit("Amy", 7).afflict("Amy", "Invisible").use("Amy", "Guard")
    assert (t["Amy"].hp, t.statuses("Amy")) == (30, ["Invisible"])


def test_one_who_was_stunned_when_the_hit_came_cannot_react():
    guarded().afflict("Amy", "Stunned").hit("Amy", 7).do(c.RemoveStatus("Amy", "Stunned")).forbids(
        use("Guard"), "."
    )


def test_one_who_was_downed_when_the_hit_came_cannot_react():
    guarded(hp=0).hit("Amy", 1, status="Burning").do(c.Skip()).do(c.Heal("Amy", "5")).forbids(
        use("Guard"), "."
    )


def test_negating_a_death_keeps_an_earlier_owed_roll():
    assert downed().hit("David", 1).hit("David", 14).amend("David", "negate").waiting == ["death_roll:David"]


def test_negating_a_death_keeps_the_end_of_the_turn():
    t = downed().next().next().next()
    assert t.waiting == ["death_roll:David"]
    assert t.hit("David", 14).amend("David", "negate").waiting == ["death_roll:David"]


def test_negating_a_death_keeps_the_approval_request():
    assert duel().learn("Amy", "Hex", status="Mute").hit("Amy", 30).amend("Amy", "negate").fight.requests


def test_a_horrors_reactions_do_not_show():
    def seen(**s):
        t = (
            duel()
            .edit("Wraith", ct=13, **s)
            .next()
            .do(c.MakeAttack("Amy", typed=AbilityText(damage="1"), attacker="Wraith"), *LOW)
        )
        return t.told(e.Attacked, public=True)

    assert seen() == seen(reactions=1)


def test_a_waiting_grapple_does_not_outlast_the_fight():
    t = guarded(hp=10).hit("Amy", 12, status="Grappled", dt=12, source="none").end()
    assert "Grappled" not in t.statuses("Amy")


def test_ending_the_fight_does_not_make_a_waiting_hit_lethal():
    t = guarded(hp=10).do(c.Heal("Amy", "5", barrier=True)).hit("Amy", 32).end()
    assert not t["Amy"].dead


def test_the_button_of_a_landed_hit_takes_back_that_hit():
    t = guarded(hp=10).hit("Amy", 12).hit("Amy", 2)
    for offer in [o for o in offers.every(t.fight) if o.action == "react"]:
        u = guarded(hp=10).hit("Amy", 12).hit("Amy", 2).do(offer.take(Press(False)), by=AMY)
        assert offer.id not in {o.id for o in offers.every(u.fight)}


def test_negating_a_death_in_an_ending_turn_keeps_its_steps():
    t = downed().afflict("Amy", "Stunned").next().afflict("Amy", "Mute").next()
    t.hit("David", 1).hit("Amy", 30).amend("Amy", "negate").do(c.Skip())
    assert "Stunned" not in t.statuses("Amy")


def test_removes_follows_a_status_through_its_renames():
    table = duel()
    for name, old in (("Aa", ""), ("Bb", "Aa")):
        table.homebrew.define_status(name, "Whispers", "", "", [], old)
    table.learn("Amy", "Cure", removes="Bb")
    table.homebrew.define_status("Cc", "Whispers", "", "", [], "Bb")
    assert table.afflict("Amy", "Cc").next().use("Amy", "Cure").statuses("Amy") == []


def test_stabilize_buttons_have_their_own_ids():
    t = last_action().hunter("John", hp=0, pace=1).end()
    ids = [o.id for o in offers.every(t.fight)]
    assert len(ids) == len(set(ids))


def test_a_final_stand_outlasts_the_start_of_a_fight():
    assert party().hit("Amy", 30).start_next().waiting == ["final_terms:Amy"]


def test_leaving_says_that_a_waiting_hit_is_dropped():
    (dropped,) = guarded(hp=10).hit("Amy", 12).do(c.Leave(), by=AMY).told(e.Dropped, public=True)
    assert dropped.who.name == "Amy"


def test_one_who_sat_out_is_asked_about_once_the_fight_ends():
    table = party().learn("Amy", "Locket", effect="ward").start_next().do(c.SitOut("Amy")).end()
    assert [request.abilities for request in table.fight.requests] == [("Locket",)]


def test_a_round_passes_for_one_who_only_regenerates():
    assert party().edit("Amy", hp=3, regenerates=2).do(c.PassRound())["Amy"].hp == 5


def test_a_fight_that_ends_with_its_channel_drops_a_waiting_hit():
    table = guarded(hp=10).hit("Amy", 40).do(c.End(is_unattended=True))
    assert (table["Amy"].hp, table.waiting) == (10, [])


def test_a_copy_that_sat_out_is_not_asked_about_once_it_is_gone():
    table = party().learn("Amy", "Locket", effect="ward").start_next()
    table.do(c.Withdraw((table["Amy"].id,), leaves_copies=True), by=AMY).do(c.SitOut("Amy"))
    assert table.end().fight.requests == []


def test_an_overseers_own_reaction_stays_ready_when_they_hand_over():
    table = duel().hunter("Own", by=GM, pace=1).learn("Own", "Guard", effect="negate").hit("Own", 30)
    assert table.do(c.HandOver(AMY.id)).waiting == ["reaction:Own"]
