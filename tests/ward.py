"""A small game with a card for every rule, and a terminal whose time the tests control."""

from dataclasses import replace
from datetime import datetime

from terminal.codes import Deck
from terminal.journal import Journal, sync
from terminal.referee import Referee
from terminal.rules.events import kind_of
from terminal.rules.fight.battles import Battle
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.game import Character, Drug, Game, Settings, Skill, Weapon
from terminal.rules.power import Power
from terminal.rules.secrets.proof import Dosing
from terminal.rules.secrets.seen import Viewer
from tests.computer import OPENING, Board

KEY = bytes(range(32))
P = Power.parse
BARE = ("unarmed",)


def by_id(*rows):
    return {row.id: row for row in rows}


GAME = Game(
    title="Ward",
    blanks=3,
    settings=Settings(proof="badge"),
    skills=by_id(
        Skill("brawl", "Street brawl", power=P("2+"), copies=2),
        Skill("boxing", "Boxing", power=P("3+"), weapon=BARE, opponent_weapon=BARE),
        Skill("sambo", "Sambo", power=P("5"), weapon=BARE, actions=("disarm",)),
        Skill("wrestling", "Wrestling", power=P("3+")),
        Skill(
            "knifework",
            "Knife work",
            power=P("3"),
            weapon=("blade",),
            bonus=P("+1"),
            bonus_when=BARE,
            special="Steel beats skin.",
        ),
        Skill("ambush", "Ambush", power=P("6"), question="From behind?", damage=2),
        Skill("arrest", "Arrest", power=P("4"), trait=("officer",), opponent_trait=("civilian",)),
        Skill("wall", "Last stand", power=P("1"), bonus=P("+5"), bonus_when=("surrounded",)),
        Skill("pack", "Pack tactics", power=P("1"), bonus=P("+2"), bonus_when=("surrounding",)),
        Skill("frenzy", "Frenzy", power=P("7"), trait=("fearless",)),
        Skill("stumble", "Stumble", power=P("-1")),
        Skill("search", "Search", combat=False),
    ),
    weapons=by_id(
        Weapon("knife", "Knife", ("blade",), P("+1"), copies=2),
        Weapon("crowbar", "Crowbar", ("club",), P("+"), damage=3),
        Weapon("pistol", "Pistol", ("handgun",), firearm=True, copies=2),
    ),
    characters=by_id(
        Character("nikita", "Nikita", skills=("wrestling", "knifework", "search")),
        Character("artur", "Artur", firearms=("handgun",), skills=("brawl", "search")),
        Character("arseny", "Arseny", traits=("civilian",), skills=("boxing",)),
        Character("artem", "Artem", traits=("medic",), skills=("sambo",)),
        Character("evgeny", "Evgeny", 5, ("officer",), ("pistol",), ("arrest", "brawl")),
        Character("yuri", "Yuri", traits=("civilian",), skills=("ambush", "pack")),
        Character("varvara", "Varvara", skills=("wall", "wrestling")),
        Character("anastasia", "Anastasia", skills=("stumble",)),
    ),
    drugs=by_id(
        Drug("morphine", "Morphine", "syringe", copies=3, giver_trait=("medic",), health=1),
        Drug("stimulant", "Stimulant", "pill", copies=4, duration=15, power=P("+1"), overdose=3),
        Drug("poison", "Slow poison", doses=9, delay=10, health=-2, looks_like="stimulant"),
        Drug("antidote", "Antidote", doses=2, expires=datetime(2027, 3, 6, 23), cures=("poison",)),
        Drug("rush", "Adrenaline", copies=2, in_combat=True, duration=2, power=P("+2")),
        Drug("courage", "Courage", gives=("fearless",)),
        Drug("plasma", "Plasma", terminal="infirmary", health=3),
    ),
)


def with_rules(**settings):
    return replace(GAME, settings=replace(GAME.settings, **settings))


PROOF = with_rules(proof="private")


class Ward:
    def __init__(self, folder, game=GAME, *, name="bar", keeps_time=True, time=OPENING):
        self.folder, self.name = folder, name
        self.board = Board(time, has_clock=keeps_time)
        self.deck = Deck(game, KEY, printed=["morphine#9"])
        self._start()

    def _start(self):
        self.journal = Journal(self.folder, KEY, self.name, computer=self.board)
        self.referee = Referee(self.deck, self.journal)

    @property
    def seconds(self):
        return self.board.seconds

    def reopened(self, stated=None):
        """Another process, on the same disk."""
        journal = Journal(self.folder, KEY, self.name, computer=self.board)
        return Referee(self.deck, journal, stated)

    def reboot(self, time):
        self.board.reboot(time)
        self._start()

    def wait(self, *, minutes=0, seconds=0):
        self.board.wait(minutes=minutes, seconds=seconds)

    def sync(self, stick):
        return sync(self.journal, stick)

    def card(self, ref):
        return self.deck.find(ref) if set(ref) & set("#/") else self.deck.bare(ref)

    def who(self, character):
        return self.deck.game.characters[character] if character else None

    def lineup(self, line):
        cards = [[self.card(ref) for ref in side.split()] for side in line.split(" vs ")]
        return written_lineup(self.deck.game, cards)

    def sides(self, line):
        return self.lineup(line).sides

    def begin(self, line):
        return self.referee.fights.begin(Fight(self.lineup(line), attacker=0))

    def fight(self, line):
        """The true verdict, or the mass battle. Nothing is recorded."""
        contest = self.begin(line)
        return contest if isinstance(contest, Battle) else contest.verdict

    def record(self, line, hit=None, action=None):
        fights = self.referee.fights
        return fights.play_out(self.begin(line), Viewer.MASTER, action, self.who(hit))[0].event

    def use(self, ref, to=None, by=None):
        return self.referee.drugs.use(self.card(ref), Dosing(self.who(to), self.who(by))).dose

    def change_health(self, character, change):
        return self.referee.people.change_health(self.who(character), change)

    def undo(self, event):
        return self.referee.log.undo(event.id)

    def status(self, ref):
        return self.referee.drugs.check(self.card(ref)).status

    def seen(self, character, viewer=Viewer.MASTER):
        self.referee.refresh()
        return self.referee.people.see(viewer, self.who(character))

    def health(self, character):
        return self.seen(character).health

    def effects(self, character):
        return self.seen(character).effects

    def on_disk(self, kind):
        return [it.event for it in self.reopened().log.entries() if kind_of(it.event) == kind]


def powers(verdict):
    return [None if side.power is None else str(side.power) for side in verdict.sides]


def faults(verdict, side=0, fighter=0):
    return [fault.reason for fault in verdict.sides[side].scores[fighter].faults]
