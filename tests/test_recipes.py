"""The recipes, read from the page and played in both languages.

The rows, the figures of the examples and the options to pick all come from the page.
"""

from datetime import timedelta
from shlex import quote

import pytest

from terminal.gamefiles import load_game
from terminal.gamefiles.folder import DEMO_EDITIONS
from terminal.rules.events import kind_of
from tests.computer import OPENING
from tests.kiosk.visiting import Visitor
from tests.masters_pages import LANGUAGES, Plays, sections
from tests.tables import Table, time_of
from tests.ward import Ward

MECHANICS, STEPS = Plays(), Plays()
EXTRAS = ("ann", "bob", "cid")


def first(rows):
    return quote(next(iter(rows)))


def cards(rows):
    return [quote(f"{id}#1") for id in rows]


def power(table, minute, who):
    return int(table.at(minute, f"fight {who} vs cid")["sides"][0]["power"])


def around(minute):
    """Just before it, and then on it."""
    return minute - 0.1, minute


def states(table, minute, who):
    return [table.status(it, who, "state") for it in around(minute)]


@MECHANICS.of("Knock someone out")
def knock_out(table, game, hit, wakes, penalty, recovers):
    table.at(hit, f"fight ann {first(game.skills)} vs bob --record --act {first(game.effects)}")
    assert [table.refusal(it, "fight bob vs cid") for it in around(wakes)] == ["blocked", None]
    assert [power(table, it, "bob") for it in (wakes, *around(recovers))] == [penalty, penalty, 0]
    assert table.status(recovers, "bob", "health") == 3


@MECHANICS.of("Handcuff someone")
def handcuffs(table, game):
    arrest, key = cards(game.skills)
    table.at(0, f"fight ann {arrest} vs bob --record --act {first(game.effects)}")
    assert table.refusal(600, f"skill {key} --by bob") == "blocked"
    assert table.refusal(600, f"skill {key} --by cid --to ann") == "target"
    assert table.at(600, f"skill {key} --by cid --to bob")["used"]
    assert power(table, 600, "bob") == 0


@MECHANICS.of("Give someone armour")
def vest(table, game, damage, left):
    table.write(skills=f"name,power,damage\nhit,9,{damage}")
    table.at(0, f"drug {first(game.drugs)}#1 --use --to bob")
    table.at(500, "fight ann hit vs bob --record")
    assert table.status(500, "bob", "health", "extra_health") == (left, 0)


@MECHANICS.of("Make the wounded fight worse")
def penalty(table, _):
    table.at(1, "health bob --wound 2")
    for minute in (400, 500):
        table.at(minute, "health bob --heal 1")
    assert [power(table, minute, "bob") for minute in (0, 1, 499, 500)] == [0, -1, -1, 0]


@MECHANICS.of("Let people bleed out, and bandage them")
def first_aid(table, game, falls, would_die, bandaged, holds, dies):
    bandage = f"skill {first(game.skills)}#1 --by ann --to bob"
    assert table.refusal(0, bandage) == "target"
    table.at(falls, "health bob --wound 3")
    assert table.status(bandaged, "bob", "dies_at") == time_of(would_die)
    table.at(bandaged, bandage)
    assert [table.status(it, "bob", "dies_at") for it in around(holds)] == [None, time_of(dies)]
    assert states(table, dies, "bob") == ["down", "dead"]


@MECHANICS.of("Buy time with a tourniquet")
def tourniquet(table, game, falls, tied, dies):
    use = f"drug {first(game.drugs)}#1 --use --by ann --to bob"
    assert table.refusal(0, use) == "target"
    table.at(falls, "health bob --wound 3")
    table.at(tied, use)
    assert table.status(tied, "bob", "dies_at") == time_of(dies)
    table.at(tied + 1, "health bob --heal 1")
    assert table.status(tied + 1, "bob", "effects") == []


@MECHANICS.of("Finish someone off")
def finishing_blow(table, game):
    blow = f"skill {first(game.skills)}#1 --by ann --to bob"
    assert table.refusal(0, blow) == "target"
    table.at(0, "health bob --wound 3")
    table.at(1, blow)
    assert table.status(1, "bob", "state") == "dead"


@MECHANICS.of("Follow a stimulant with a crash")
def crash(table, game, taken, high, crashes, low, recovers):
    table.at(taken, f"drug {first(game.drugs)}#1 --use --to bob")
    minutes = (*around(crashes), *around(recovers))
    assert [power(table, it, "bob") for it in minutes] == [high, low, low, 0]


@MECHANICS.of("Make a poison and its antidote")
def arsenic(table, game, taken, cured, acts, *healths):
    poison, antidote = cards(game.drugs)
    table.at(taken, f"drug {poison} --use --to ann")
    table.at(taken, f"effect bob --give {first(game.drugs)}")
    table.at(cured, f"drug {antidote} --use --to bob")
    assert table.status(acts - 0.1, "ann", "health") == 3
    assert tuple(table.status(acts, it, "health") for it in ("ann", "bob")) == healths


@MECHANICS.of("Disguise a poison")
def poison(table, game, taken, fever, left, falls, cured):
    real, fake, antidote = cards(game.drugs)
    table.at(taken, f"drug {real} --use --to ann")
    table.at(taken, f"drug {fake} --use --to bob")
    assert power(table, fever - 1, "bob") == power(table, fever - 1, "ann") == 1
    assert [table.status(it, "bob", "health") for it in around(fever)] == [3, left]
    assert states(table, falls, "bob") == ["up", "down"]
    table.at(cured, f"drug {antidote} --use --to bob")
    assert table.status(falls, "bob", "health", "effects") == (left, [])


@MECHANICS.of("Let a chemist spot fakes")
def chemist(table, game):
    real, fake = game.drugs
    test = f"skill {first(game.skills)}#1 --by ann --to"
    assert table.at(0, f"{test} {quote(fake)}#1")["reveals"] == {"drug": fake}
    assert table.refusal(9, f"{test} {quote(real)}#1") == "resting"
    assert table.at(10, f"{test} {quote(real)}#1")["reveals"] == {"drug": real}


@MECHANICS.of("Allow a strike once a game")
def once_a_game(table, game):
    assert table.at(0, f"fight ann {first(game.skills)}#1 vs bob --record")["damage"] == 2
    again = table.at(600, f"fight ann {first(game.skills)}#1 vs bob")
    assert (again["result"], again["sides"][0]["fighters"][0]["illegal"]) == ("side_2", ["used_up"])


def armed(table, game):
    """Trains Ann with the recipe's firearm, and gives its id."""
    table.write(characters=f"name,firearms\nann,{next(iter(game.weapons))}\nbob\ncid")
    return first(game.weapons)


@MECHANICS.of("Stun with a shot")
def stunner(table, game):
    gun = armed(table, game)
    table.at(0, f"shoot ann {gun}#1 cid --miss")
    assert table.at(0, f"shoot ann {gun}#1 bob --hit bob")["damage"] == 0
    assert table.refusal(1.9, "fight bob vs cid") == "blocked"
    assert table.status(1, "cid", "effects") == []
    assert table.status(2, "bob", "health", "effects") == (3, [])


@MECHANICS.of("Count ammunition")
def ammunition(table, game):
    gun = armed(table, game)
    for minute in range(6):
        assert table.at(minute, f"shoot ann {gun}#1 bob --miss")["result"] == "miss"
    assert table.refusal(6, f"shoot ann {gun}#1 bob --hit bob") == "used_up"
    assert table.at(6, f"shoot ann {gun}#2 bob --hit bob")["damage"] == 2


@MECHANICS.of("Poison a blade")
def poisoned_blade(table, game, stabbed, left, falls):
    table.write(skills="name,power\nstab,9")
    table.at(stabbed, f"fight ann stab {first(game.weapons)} vs bob --record")
    assert [table.status(it, "bob", "health") for it in around(falls)] == [left, 0]


@MECHANICS.of("Cast a spell that a hit breaks")
def spell(table, game):
    table.write(weapons="name,power\naxe,9")
    for who in ("ann", "bob"):
        table.at(0, f"skill {first(game.skills)}#1 --by cid --to {who}")
    table.at(5, "fight ann axe vs bob --record")
    assert [power(table, minute, "bob") for minute in around(5)] == [2, 0]
    assert [power(table, minute, "ann") for minute in around(30)] == [2, 0]


@MECHANICS.of("Raise a cyborg after each fall")
def implant(table, game, falls, rises, health):
    owner = first(game.characters)
    for minute, who in ((falls, owner), (falls, "bob"), (falls + 20, owner)):
        table.at(minute, f"health {who} --wound 3")
    minutes = (*around(rises), *around(rises + 20))
    assert [table.status(it, owner, "health") for it in minutes] == [0, health] * 2
    assert table.status(rises, "bob", "state") == "down"


@MECHANICS.of("Make a drug work only on some")
def only_on_some(table, game):
    mutant, use = first(game.characters), f"drug {first(game.drugs)}#1 --use --to"
    table.at(0, f"{use} {mutant}")
    assert table.status(500, mutant, "health", "full_health") == (5, 5)
    table.at(500, "start")
    assert table.at(501, f"{use} bob")["used"]
    assert table.status(501, "bob", "health", "full_health") == (2, 3)


@MECHANICS.of("Make doses add up")
def ingredients(table, game):
    one, other = cards(game.drugs)
    for minute, drug in ((0, one), (30, other), (61, one)):
        table.at(minute, f"drug {drug} --use --to bob")
    assert table.status(61, "bob", "health") == 3
    table.at(62, f"drug {other} --use --to bob")
    assert table.status(62, "bob", "health", "effects") == (1, [])
    assert table.status(70, "bob", "health") == 1


@MECHANICS.of("Start someone off ill")
def illness(table, game, begins, would_fall, pill, falls):
    patient = first(game.characters)
    table.at(begins, "start")
    assert states(table, would_fall, patient) == ["up", "down"]
    table.at(pill, f"drug {first(game.drugs)}#1 --use --to {patient}")
    assert states(table, falls, patient) == ["up", "down"]
    assert table.status(falls, "bob", "health") == 3


@MECHANICS.of("Roll a die")
def die_roll(table, game):
    """Forty rolls all come out alike once in 500,000 million times."""
    table.settings("health = 200")
    table.at(0, "health bob --wound 100")
    healths, gains = [100], set()
    while len(gains) < 2 and len(healths) <= 40:
        assert table.at(len(healths), f"skill {first(game.skills)}#1 --by ann --to bob")["used"]
        healths.append(table.status(len(healths), "bob", "health"))
        gains.add(healths[-1] - healths[-2])
    assert gains == {2, -1}
    assert [table.status(minute, "bob", "health") for minute in range(len(healths))] == healths


class Terminal(Visitor):
    """A kiosk that runs the demo game."""

    def __init__(self, folder, language, name="bar"):
        game = load_game(DEMO_EDITIONS[language]).game
        super().__init__(Ward(folder / name, game, name=name), language)

    def wait_until(self, minute):
        self.wait((OPENING + timedelta(minutes=minute) - self.ward.board.now()).total_seconds())

    def at_the_desk(self, *options):
        self.do("+61 +61 master")  # whatever was on the screen has gone
        return self.pick(*options)

    def state(self, who):
        return self.ward.seen(who).state

    def dies_at(self, who):
        """To the minute, since picking an option takes a moment."""
        time = self.ward.referee.people.dies_at(self.ward.seen(who))
        return round((time - OPENING) / timedelta(minutes=1))

    def last_event(self):
        return kind_of(self.ward.referee.log.entries()[-1].event)


def carry_the_stick(*terminals):
    stick = terminals[0].ward.folder.with_name("stick")
    stick.mkdir(exist_ok=True)
    for terminal in terminals * 2:
        terminal.ward.journal.announce("the same files")
        terminal.ward.sync(stick)


@STEPS.of("Treat someone who was wounded at another terminal")
def wounded_elsewhere(bar, recipe):
    question, my_word, helped = recipe.quotes
    falls, would_die, bandaged, later = recipe.figures
    gate = Terminal(bar.ward.folder.parent, recipe.language, "gate")
    carry_the_stick(bar, gate)
    gate.wait_until(falls)
    gate.ward.change_health("yuri", -3)
    assert gate.dies_at("yuri") == would_die
    bar.wait_until(bandaged)
    bar.do("artem/firstaid yuri down enter")
    assert question in bar.screen
    bar.pick(my_word)
    for terminal in (bar, gate):
        terminal.wait_until(later)
    assert gate.state("yuri") == "dead"
    carry_the_stick(bar, gate)
    assert (gate.state("yuri"), list(gate.ward.effects("yuri"))) == ("down", ["bandage"])

    gate.ward.change_health("yuri", 1)
    bar.do("private/yuri").pick(helped).do("master")
    assert bar.last_event() == "vouch"


@STEPS.of("Correct a wrong ruling")
def wrong_ruling(bar, recipe):
    history, restore = recipe.quotes
    bar.ward.record("artem/sambo vs nikita")
    bar.at_the_desk(history).do("enter enter")
    assert bar.ward.health("nikita") == 3
    bar.at_the_desk(history).do("enter").pick(restore)
    assert bar.ward.health("nikita") == 2


@STEPS.of("Settle a disputed entry")
def disputed_entry(bar, recipe):
    done_to_me, not_there, this_terminal, conflicts, history = recipe.quotes
    bar.do("private/evgeny pistol#1 yuri enter down enter +61 +61")
    assert bar.ward.health("yuri") == 1
    bar.do("private/yuri enter").pick(done_to_me).do("down enter").pick(not_there)
    bar.at_the_desk(this_terminal, conflicts)
    assert bar.ward.who("yuri").name in bar.screen
    assert bar.ward.health("yuri") == 1
    bar.at_the_desk(history).do("down enter enter")
    assert (bar.ward.health("yuri"), list(bar.ward.referee.log.doubts())) == (3, [])


@STEPS.of("Poison or curse someone myself")
def masters_effect(bar, recipe):
    characters, give, _, for_many, elsewhere, dose = recipe.quotes
    game = bar.ward.deck.game
    groggy, yuri = game.effects["groggy"].name + ":", game.characters["yuri"].name
    bar.at_the_desk(characters, yuri, give, groggy)
    assert [list(bar.ward.effects(it)) for it in ("yuri", "artem")] == [["groggy"], []]
    bar.at_the_desk(characters, for_many).do("enter").pick(give, groggy)
    assert list(bar.ward.effects("artem")) == ["groggy"]
    bar.at_the_desk(elsewhere, dose, "poison#1", yuri)
    assert (bar.ward.status("poison#1"), bar.ward.on_disk("dose")[0].by) == ("spent", None)


@STEPS.of("Replace a lost card")
def lost_card(bar, recipe):
    lost, replace = recipe.quotes
    bar.ward.use("antidote#1", to="yuri")
    bar.at_the_desk(lost).do("antidote#1").pick(replace).do("blank#1")
    assert [bar.ward.status(it) for it in ("antidote#1", "blank#1")] == ["revoked", "valid"]
    bar.ward.use("blank#1", to="yuri")
    assert bar.ward.status("blank#1") == "spent"


@STEPS.of("Put a wrong clock right")
def wrong_clock(bar, recipe):
    set_the_clock, yes = recipe.quotes
    falls, to_live, noticed, true_time, left = recipe.figures
    bar.wait_until(falls)
    bar.ward.change_health("yuri", -3)
    assert bar.dies_at("yuri") == falls + to_live
    bar.wait_until(noticed)
    bar.do("master").pick(set_the_clock).type(f"{OPENING + timedelta(minutes=true_time):%H%M}")
    bar.pick(yes)
    assert bar.dies_at("yuri") == true_time + left


@STEPS.of("Stop for the night")
def night(bar, recipe):
    pause, resume, question, it_was_a_pause = recipe.quotes
    falls, to_live, paused, resumed, dies = recipe.figures
    forgetful = Terminal(bar.ward.folder.parent, recipe.language, "gate")
    for terminal in (bar, forgetful):
        terminal.wait_until(falls)
        terminal.ward.change_health("yuri", -3)
    assert bar.dies_at("yuri") == falls + to_live
    for minute, option in ((paused, pause), (resumed, resume)):
        bar.wait_until(minute)
        bar.do("master").pick(option).do("master")
    assert bar.dies_at("yuri") == dies

    forgetful.wait_until(resumed)
    assert forgetful.state("yuri") == "dead"
    assert question in forgetful.do("master").screen
    assert forgetful.pick(it_was_a_pause).state("yuri") == "down"


@STEPS.of("Run the game again")
def second_run(bar, recipe):
    bar.ward.change_health("yuri", -3)
    bar.ward.use("stimulant#1", to="artem")
    bar.ward.referee.cards.revoke(bar.ward.card("stimulant#2"))
    bar.at_the_desk(recipe.quotes[0]).do("down enter")
    assert bar.ward.health("yuri") == 3
    assert [bar.ward.status(f"stimulant#{n}") for n in (1, 2)] == ["valid", "revoked"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("heading", MECHANICS)
def test_a_recipes_rows_do_what_it_says(cli, tmp_path, heading, language):
    recipe = sections("recipes", language)[heading]
    tables = {"drugs": "name\nTea", "characters": "name\n"} | recipe.tables
    tables["characters"] += "\n".join(EXTRAS)
    table = Table(cli, tmp_path, recipe.settings, **tables)
    assert table.problems() == []
    MECHANICS[heading](table, table.game, *recipe.figures)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("heading", STEPS)
def test_a_recipes_steps_work_at_the_kiosk(tmp_path, heading, language):
    STEPS[heading](Terminal(tmp_path, language), sections("recipes", language)[heading])


def test_every_recipe_with_rows_or_an_example_is_played():
    recipes = sections("recipes", "en")
    assert {name for name, it in recipes.items() if it.tables or it.figures} <= {*MECHANICS, *STEPS}
