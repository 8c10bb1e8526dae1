"""A small game with a card for every rule, and a terminal whose time the tests control."""

from dataclasses import replace
from datetime import datetime, timedelta

from terminal.codes import Deck
from terminal.journal import Clock, Journal
from terminal.referee.referee import Referee
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.game import Character, Drug, Game, Settings, Skill, Weapon
from terminal.rules.power import Power

KEY = bytes(range(32))
OPENING = datetime(2027, 3, 6, 19, 0)
P = Power.parse
BARE = ("unarmed",)


def by_id(*rows):
    return {row.id: row for row in rows}


GAME = Game(
    title="Ward",
    blanks=3,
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
    return replace(GAME, settings=Settings(**settings))


class Ward:
    def __init__(self, folder, game=GAME, *, name="bar", keeps_time=True):
        self.folder, self.name, self.keeps_time = folder, name, keeps_time
        self.seconds = 0.0
        self.deck = Deck(game, KEY, printed=["morphine#9"])
        self.referee = self.reopened()

    def reopened(self, stated=None):
        """Another process, on the same disk."""
        clock = Clock(
            self.folder,
            lambda: OPENING + timedelta(seconds=self.seconds),
            lambda: self.seconds,
            lambda: "one boot",
            lambda: self.keeps_time,
        )
        return Referee(self.deck, Journal(self.folder, KEY, self.name), clock, stated)

    def wait(self, *, minutes=0, seconds=0):
        self.seconds += 60 * minutes + seconds

    def card(self, ref):
        return self.deck.find(ref) if set(ref) & set("#/") else self.deck.bare(ref)

    def who(self, character):
        return self.deck.game.characters[character] if character else None

    def sides(self, line):
        cards = [[self.card(ref) for ref in side.split()] for side in line.split(" vs ")]
        return written_lineup(self.deck.game, cards).sides

    def fight(self, line):
        return self.referee.rule_on(self.sides(line))

    def use(self, ref, to=None, by=None):
        return self.referee.use(self.card(ref), self.who(to), self.who(by))[1]

    def status(self, ref):
        return self.referee.check(self.card(ref)).status

    def health(self, character):
        return self.referee.body(self.who(character)).health

    def effects(self, character):
        return [effect.id for effect in self.referee.body(self.who(character)).effects]

    def on_disk(self, kind):
        return self.reopened().ledger.of_kind(kind)


def powers(verdict):
    return [None if side.power is None else str(side.power) for side in verdict.sides]


def faults(verdict, side=0, fighter=0):
    return [fault.reason for fault in verdict.sides[side].scores[fighter].faults]
