"""Rules 57 to 61: what the recipes and the oracle's evenings leave out."""

from terminal.gamefiles import load_game
from terminal.wording import say
from terminal.wording.faces import face_text
from terminal.wording.sheets import checklist
from tests.tables import time_of


def test_rule_57_the_wound_then_until_then_when_then_the_weapons_effect(table):
    table.write(
        effects="""
            name,duration,when,until
            ward,60,,hit
            rage,60,"hit by blade, not ward, not venom",
            venom,60,,
        """,
        weapons="name,tags,effect,firearm\nknife,blade,venom,\npistol,blade,venom,yes",
    )
    for who, weapon in (("bob", "knife"), ("cid", "pistol")):
        table.at(0, f"effect {who} --give ward")
        table.at(1, f"fight ann strike {weapon} vs {who} --record")
    assert [table.status(1, it, "effects") for it in ("bob", "cid")] == [["rage", "venom"], []]


def test_rule_57_an_overrule_cancels_the_effect_but_they_have_still_fought(table):
    table.write(
        effects="name,duration,when\ntired,60,fought\ndazed,60,",
        skills="name,power,effect\nstrike,5,dazed",
    )
    event = table.at(0, "fight ann strike vs bob --record")["event"]
    table.at(1, f"overrule {event} draw")
    assert [table.status(it, "bob", "effects") for it in (0, 1)] == [["tired", "dazed"], ["tired"]]


def test_rule_57_a_row_that_sets_itself_off_stops(table):
    table.write(effects="name,when,delay,health,then\nrise,fell,1,+1,drop\ndrop,,,-1,")
    table.at(0, "health bob --wound 3")
    assert [table.status(it, "bob", "state") for it in (109, 110)] == ["down", "dead"]


def test_rule_58_a_draw_is_fair_and_the_same_everywhere(table):
    cast = "name\n" + "\n".join(f"p{n}" for n in range(300))
    table.write(
        characters=cast,
        effects="name,when,duration,target,otherwise\nlucky,wounded,1,chance 30%,nothing",
        drugs="name,health\nacid,-1",
    )
    gate = table.other("gate")
    table.at(0, "effect --all --give acid")
    table.sync(gate)
    boards = [it.run("status", "--json", "--at", time_of(0)).lines for it in (table, gate)]
    assert boards[0] == boards[1]
    assert 40 < sum(it["effects"] == ["lucky"] for it in boards[0]) < 145
    assert not any(it["effects"] for it in table.run("status", "--json", "--at", time_of(1)).lines)


def test_rule_58_a_masters_gift_does_not_branch(table):
    table.write(drugs="name,duration,target,otherwise\nserum,10,medic,tea\ntea,10,,")
    table.at(0, "drug serum#1 --use --to bob")
    table.at(0, "effect cid --give serum")
    assert [table.status(0, it, "effects") for it in ("bob", "cid")] == [["tea"], ["serum"]]


def test_rule_59_changes(table):
    table.write(
        drugs="""
            name,duration,changes
            giant,10,"full health +2, damage +1"
            hide,10,"wounds -1, wounds from blade -9"
            more,,giant +5
        """
    )
    for line in ("ann --give giant", "ann --give giant", "bob --give hide", "ann --give more"):
        table.at(0, f"effect {line}")
    assert table.at(1, "fight ann strike knife vs bob --record")["damage"] == 2
    assert table.at(1, "shoot ann pistol bob")["damage"] == 1
    assert table.status(1, "bob", "health") == 2
    assert [table.status(it, "ann", "health", "full_health") for it in (14, 15)] == [(5, 5), (3, 3)]


def test_rule_60_a_firearm_runs_out_and_an_undo_gives_the_shot_back(table):
    table.write(
        weapons="name,firearm,uses,shot_damage,pierces\npistol,yes,2,1,yes",
        drugs="name,extra_health\nvest,5",
    )
    table.at(0, "effect bob --give vest")
    table.at(0, "shoot ann pistol#1 bob")
    miss = table.at(0, "shoot ann pistol bob --miss")["event"]
    assert table.refusal(1, "shoot ann pistol#1 bob") == "used_up"
    table.at(2, f"undo {miss}")
    table.at(2, "shoot ann pistol#1 bob")
    assert table.status(2, "bob", "health", "extra_health") == (1, 5)


def test_rule_61_starting_effects_wait_for_the_game_and_come_with_each_run(table):
    table.write(characters="name,effects\nann,\nbob,flu", effects="name,delay,health\nflu,30,-1")
    assert table.status(500, "bob", "health") == 3
    table.at(600, "drug tea#1 --use")
    table.at(700, "start")
    assert [table.status(it, "bob", "health") for it in (629, 630, 729, 730)] == [3, 2, 3, 2]
    table.write(characters="name,effects\nann,flu\nbob,flu\ndan,flu")
    table.at(800, "drug tea#1 --use")
    assert [
        table.status(it, who, "health") for it, who in ((829, "dan"), (830, "dan"), (830, "ann"))
    ] == [3, 2, 3]


def test_rule_61_only_their_own_checklist_names_a_fake(table):
    table.write(
        characters="name,knows\nann,Hemlock\nbob,", drugs="name,looks_like\ntea,\nHemlock,tea"
    )
    deck = load_game(table.folder).deck
    told = [
        " ".join(say(it, "en") for it in checklist(deck, who).facts)
        for who in deck.game.characters.values()
    ]
    assert ["Hemlock" in it and deck.code("Hemlock#1")[-4:] in it for it in told] == [True, False]


def test_cards_say_it_in_plain_words(table):
    table.write(
        effects="name,until,changes,target,otherwise\n"
        "Chill,hit or not wounded,damage -1,chance 50%,tea",
        weapons="name,firearm,effect,uses,pierces\npistol,yes,Chill,6,yes",
    )
    deck = load_game(table.folder).deck
    text = face_text(deck.game, deck.find("pistol#1"), "en")
    assert (
        "With the damage: Chill (-1 to damage dealt, ended by: a hit or not wounded); "
        "works only if: a 50% chance comes up\nPasses armour\n6 shots in all"
    ) in text
    assert "tea" not in text


def test_rule_57_armour_lasts_until_it_is_used_up(table):
    table.write(effects="name,extra_health,duration,until\nward,1,10,armour = 0")
    table.at(0, "effect bob --give ward")
    assert table.status(0, "bob", "effects") == ["ward"]
    table.at(1, "fight ann strike vs bob --record")
    assert table.status(1, "bob", "effects", "health") == ([], 3)


def test_a_count_of_doses_has_a_limit(table):
    table.write(effects="name,when,power\njitters,tea x100,-1")
    assert "no more than 99" in table.run("check").out
