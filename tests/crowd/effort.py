"""The scans and keys that each common action takes, by the shortest way with a keyboard.

`[Words]` walks the mark to that option and presses Enter. `@artem` is his badge, or with proof his
private card. A step after `!` is taken only with proof.
"""

import re
from typing import NamedTuple

from terminal.ui.app import KEYS
from tests.crowd.screen import arrows
from tests.kiosk.visiting import Visitor


class Action(NamedTuple):
    name: str
    before: str  # not counted
    steps: str
    shows: str  # once it is done
    in_1_0: tuple[int, int]  # scans and keys, counted the same way on that release's station
    shown_again: int = 0  # a change between rounds waits for the others' cards


BOTH = "artem/sambo arseny/boxing"
DUEL = f"{BOTH} [Fight]"
WON = f"{DUEL} [Deal]"
SHOT = "@artur pistol#1 [from a distance] nikita [Hit]"

ACTIONS = (
    Action("A duel", "", DUEL, "Artem wins", (2, 1)),
    Action(
        "A duel with a weapon",
        "",
        "nikita/knifework knife#1 artur/brawl [Fight] [Fight]",
        "Nikita wins",
        (3, 1),
    ),
    Action(
        "A duel with two weapons",
        "",
        "nikita/knifework knife#1 artur/brawl crowbar#1 [Fight] [Fight]",
        "Nikita wins",
        (4, 1),
    ),
    Action(
        "Three surround one",
        "",
        "nikita/wrestling artur/brawl arseny/boxing artem/sambo [Nikita]",
        "5 + 2 allies = 7 against 3+",
        (4, 1),
    ),
    Action(
        "Two against two",
        "",
        "artem/sambo artur/brawl tab arseny/boxing nikita/wrestling [Fight] [Artem vs Arseny]",
        "Artem wins",
        (4, 3),
    ),
    Action("Deal the damage", DUEL, "[Deal]", "Arseny takes 1 damage", (0, 1)),
    Action(
        "The card's action",
        "artem/sambo artur/brawl knife#1 [Fight] [Fight]",
        "[Disarm] !@artem",
        "Run away",
        (0, 2),
    ),
    Action("Mercy", DUEL, "[mercy] !@artem", "Mercy is shown", (0, 2)),
    Action("The same cards again", WON, "f5", "Show mercy", (0, 1)),
    Action(
        "Change a card between rounds",
        "artem/sambo varvara/wall [Fight] [Deal]",
        "varvara/wrestling artem/sambo [Fight]",
        "5 against 3+",
        (1, 1),
        shown_again=1,
    ),
    Action(
        "Join between rounds",
        WON,
        f"artur/brawl [Join: Arseny] {BOTH} [Fight]",
        "1 ally",
        (1, 2),
        shown_again=2,
    ),
    Action(
        "Defend an ally",
        WON,
        "artur/brawl [Defend] [Arseny] [Yes] artem/sambo [Fight]",
        "5 against 2+",
        (1, 6),
        shown_again=1,
    ),
    Action("Run away", WON, "[Run away: Arseny]", "Get ready to run", (0, 3)),
    Action(
        "Interrupt an action",
        "",
        "artem/sambo arseny/boxing [More] [interrupt an action: Artem]",
        "The action is interrupted",
        (2, 2),
    ),
    Action("Shoot", "", SHOT, "Nikita takes 2 damage", (3, 2)),
    Action("Close in after a shot", SHOT, "[closes in] !@nikita ![Fight] [Fight]", "Draw", (0, 3)),
    Action("Check a label", "", "stimulant#1", "Stimulant: Valid", (1, 0)),
    Action("Take a dose", "", "stimulant#1 @nikita [takes]", "Stimulant: Used", (2, 1)),
    Action("Give a dose", "", "morphine#1 nikita @artem [Artem gives]", "For: Nikita", (3, 1)),
    Action("See your health", "", "@nikita [my health]", "health 3 of 3", (1, 1)),
)


def effort(ward, action):
    """Does it, and returns the scans and the keys."""
    player = Visitor(ward)
    _play(player, action.before)
    steps = _play(player, action.steps)
    assert action.shows in player.screen, f"{action.name} ends at: {player.screen}"
    keys = sum(step in KEYS for step in steps)
    return len(steps) - keys, keys


def _play(player, script):
    if player.ward.deck.game.settings.proof == "private":
        script = script.replace("!", "").replace("@", "private/")
    done = []
    for words, step in re.findall(r"\[(.*?)\]|(\S+)", re.sub(r"!\S+|@", "", script)):
        steps = _keys_to(player, words) if words else [step]
        player.do(" ".join(steps))
        done += steps
    return done


def _keys_to(player, words):
    index = next(n for n, label in enumerate(player.options) if words in label)
    return [*arrows(player.station.frame().selected, index, len(player.options)), "enter"]
