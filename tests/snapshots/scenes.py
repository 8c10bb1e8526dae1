"""Every screen, and how to reach it. Each group has a file of pictures in each language."""

from dataclasses import replace

from terminal.scanner import GAUGES, CameraStatus, Checkup
from terminal.scanner.decode.hints import STEADIER
from terminal.scanner.setup.checkup import BLURRED
from terminal.scanner.sources.source import NO_CAMERA
from terminal.setup_codes import SIZES
from terminal.wording import UserError, phrase
from tests.snapshots.staging import Scene
from tests.ward import Ward

BLEEDING = {"bleed_out": 10}
DUEL = "artem/sambo nikita/wrestling"
FOUGHT = f"{DUEL} enter enter"
SURROUND = "nikita/knifework knife#1 artur/brawl arseny/boxing artem/sambo"
FOUR = "artem/sambo artur/brawl tab nikita/wrestling arseny/boxing"
CROWD = (
    "artem/sambo artur/brawl evgeny/brawl yuri/pack nikita/wrestling arseny/boxing "
    "varvara/laststand anastasia/fencing [Several] [{artur}] [{evgeny}] [{yuri}] [Nobody else]"
)
ARMED_ALLY = "artem/sambo evgeny/brawl pistol#1 nikita/wrestling [{nikita}]"
AIM = "private/evgeny pistol#1"
SHOT = f"{AIM} nikita enter"
DOSED = "stimulant#1 private/nikita enter enter"
OWN = "private/nikita [my health]"
TERMINAL = "master [This terminal]"
CAMERA = f"{TERMINAL} [Set up the camera]"


def down(actor):
    actor.ward.change_health("nikita", -3)


def second_terminal(actor):
    other = Ward(actor.folder / "gate", actor.ward.deck.game, name="gate")
    other.journal.announce("ours")
    stick = actor.folder / "stick"
    stick.mkdir()
    other.sync(stick)
    actor.ward.sync(stick)
    actor.wait(300)


def down_with_second_terminal(actor):
    second_terminal(actor)
    down(actor)


def poisoned(actor):
    actor.ward.change_health("nikita", -1)
    actor.play("poison#1 private/nikita enter enter +601 +3")


def eventful(actor):
    """The most that the home screen has to say."""
    for who in actor.ward.deck.game.characters:
        actor.ward.change_health(who, -2)
        actor.ward.referee.people.give_effect(
            actor.ward.who(who), actor.ward.deck.game.drugs["poison"]
        )
    actor.play(f"+400 {DUEL} enter [Show mercy] private/artem enter +201 +3")


def undone_by_command(actor):
    actor.play(FOUGHT)
    actor.ward.undo(actor.ward.on_disk("round")[0])


def rehearsal(actor):
    def sync():
        message = phrase("A rehearsal is never synced: it would become part of the real game.")
        raise UserError("rehearsal", message)

    actor.station.is_rehearsal = True
    desk = actor.station.desk
    desk.maintenance = replace(desk.maintenance, sync=sync)


def card_on_the_tray(actor):
    actor.station.left_cards.in_view = lambda: [actor.ward.deck.code("private/nikita")]


def camera(**state):
    return lambda actor: vars(actor.camera).update(state)


def tray(actor):
    actor.has_tray = True
    actor.camera.status = CameraStatus("off", phrase("The camera is off."))


READY = Checkup(frozenset(SIZES.values()), dict.fromkeys(GAUGES, True), None)
OUT_OF_FOCUS = Checkup(frozenset(), dict.fromkeys(GAUGES, True) | {"focus": False}, BLURRED)

GROUPS = {
    "home": {
        "home": Scene(),
        "the last result": Scene(f"{FOUGHT} enter"),
        "the call": Scene(given=poisoned),
        "the call for a crowd": Scene(given=eventful),
        "paused": Scene("master [Pause the game] master +3"),
        "a fight while paused": Scene(f"master [Pause the game] master {DUEL}"),
        "the desk left in a pause": Scene("master [Pause the game] +11"),
        "a rehearsal": Scene(given=rehearsal),
        "a rehearsal with an unconfirmed clock": Scene(DUEL, rehearsal, keeps_time=False),
        "a card left on the tray": Scene("+1 +5", card_on_the_tray),
        "no camera": Scene(given=camera(status=CameraStatus("lost", NO_CAMERA))),
        "advice on holding a card": Scene(given=camera(hint=STEADIER)),
        "the tray of cards": Scene(given=tray),
        "typing a code": Scene("=123456"),
        "a mistyped code": Scene("=1234567890123456 enter"),
    },
    "help": {
        "help": Scene("f1"),
        "its last page": Scene("f1 up"),
        "help on a verdict": Scene(f"{DUEL} enter f1"),
        "more keys": Scene(f"{DUEL} =*"),
    },
    "lineup": {
        "one fighter": Scene("artem/sambo"),
        "a private card": Scene("private/nikita"),
        "a badge": Scene("nikita"),
        "a weapon": Scene("pistol#1"),
        "a duel": Scene(DUEL),
        "a duel with a weapon": Scene("nikita/knifework knife#1 artur/brawl"),
        "the summary": Scene("nikita/knifework knife#1 artur/brawl enter"),
        "whose weapon": Scene(f"knife#1 {DUEL}"),
        "who is alone": Scene(SURROUND),
        "the summary of a surround": Scene(f"{SURROUND} [{{nikita}}]"),
        "against a badge": Scene("artem/sambo nikita"),
        "more": Scene(f"{DUEL} [More]"),
        "the same fight or a new one": Scene("artem/sambo +11 nikita/wrestling"),
        "cards again": Scene(f"{DUEL} +11 enter"),
        "a fighter who is down": Scene(DUEL, down),
    },
    "verdicts": {
        "a question": Scene("yuri/ambush artem/sambo enter"),
        "the winner's choice": Scene(f"{DUEL} enter"),
        "the winner's card": Scene(f"{DUEL} enter [Show mercy]"),
        "mercy": Scene(f"{DUEL} enter [Show mercy] private/artem"),
        "an effect": Scene("nikita/wrestling artur/brawl enter down enter private/nikita"),
        "a draw": Scene("artur/brawl evgeny/brawl enter"),
        "an illegal card": Scene("nikita/knifework artur/brawl enter"),
        "only the outcome": Scene(f"{DUEL} enter", rules={"reveal": "outcome"}),
        "a surround": Scene(f"{SURROUND} [{{nikita}}] enter"),
        "the loser is down": Scene(FOUGHT, rules={"health": 1, **BLEEDING}),
        "an ally may shoot": Scene(f"{ARMED_ALLY} enter enter"),
        "two against two": Scene(FOUR),
        "a mass battle": Scene(f"{FOUR} enter"),
        "the next group": Scene(f"{FOUR} enter down enter enter"),
        "who is with whom": Scene(CROWD.removesuffix("[Nobody else]")),
        "forming groups": Scene(f"{CROWD} [{{artem}}]"),
    },
    "rounds": {
        "between rounds": Scene(FOUGHT),
        "undone by a master": Scene("+0", undone_by_command),
        "who attacked": Scene("artur/brawl evgeny/brawl enter", rules={"tie": "attacker"}),
        "no walking out": Scene(f"{FOUGHT} escape"),
        "cards again": Scene(f"{FOUGHT} +11 f5"),
        "one card is still awaited": Scene(f"{FOUGHT} +11 f5 artem/sambo"),
        "changing the line-up": Scene(f"{FOUGHT} [Change the line-up]"),
        "a stranger's card": Scene(f"{FOUGHT} [Change the line-up] artur/brawl"),
        "a newcomer": Scene(f"{FOUGHT} artur/brawl"),
        "defending whom": Scene(f"{FOUGHT} artur/brawl [Defend]"),
        "accepting help": Scene(f"{FOUGHT} artur/brawl [Defend] [{{nikita}}]"),
        "ready to run": Scene(f"{FOUGHT} [Run away]"),
        "the head start": Scene(f"{FOUGHT} [Run away] +3.2"),
        "the chase": Scene(f"{FOUGHT} [Run away] +5"),
    },
    "shots": {
        "a shooter": Scene(AIM),
        "at whom": Scene(f"{AIM} [shoots]"),
        "a shooter and a badge": Scene(f"{AIM} nikita"),
        "how it went": Scene(SHOT),
        "a hit": Scene(f"{SHOT} [Hit]"),
        "a miss": Scene(f"{SHOT} [Miss]"),
        "who else was hit": Scene(f"{SHOT} [Someone else] artur"),
        "no shot": Scene(f"{SHOT} [behind cover]"),
    },
    "labels": {
        "valid": Scene("stimulant#1"),
        "expired": Scene("penicillin#1"),
        "used up": Scene(f"{DOSED} stimulant#1"),
        "a blank": Scene("blank#1"),
        "only a badge": Scene("stimulant#1 nikita"),
        "taking": Scene("stimulant#1 private/nikita"),
        "giving": Scene("morphine#1 private/artem nikita"),
        "taken": Scene("stimulant#1 private/nikita enter"),
        "up again": Scene("morphine#1 private/artem nikita [gives]", down),
        "refused": Scene("morphine#1 private/nikita enter"),
        "the card again": Scene("stimulant#1 private/nikita +11 enter"),
        "a warning of an overdose": Scene(
            "adrenaline#1 private/nikita enter enter adrenaline#2 private/nikita enter"
        ),
        "an overdose": Scene(
            "adrenaline#1 private/nikita enter enter adrenaline#2 private/nikita enter [all the]"
        ),
    },
    "skills": {
        "allowed": Scene("artur/search"),
        "for whom": Scene("artem/firstaid"),
        "first aid": Scene("artem/firstaid nikita", down),
        "used": Scene("artem/firstaid nikita [{nikita}]", down, BLEEDING),
        "not now": Scene("artem/firstaid", lambda it: it.ward.change_health("artem", -3)),
        "on a word": Scene("artem/firstaid nikita [{nikita}]", second_terminal),
    },
    "own": {
        "health": Scene(OWN),
        "health after a busy night": Scene(
            f"{DOSED} {SHOT} [Hit] enter morphine#1 private/artem nikita [gives] enter {OWN}",
            second_terminal,
        ),
        "traits": Scene("private/evgeny [my health] [My traits]"),
        "done to me": Scene(f"{SHOT} [Hit] enter {OWN} [Done to me]"),
        "objecting": Scene(f"{SHOT} [Hit] enter {OWN} [Done to me] [shot you]"),
        "down": Scene("private/nikita", down_with_second_terminal, BLEEDING),
        "health when down": Scene(OWN, down, BLEEDING),
        "dead": Scene("+700 private/nikita", down, BLEEDING),
        "helped elsewhere": Scene("private/nikita [I was helped]", down_with_second_terminal),
    },
    "desk": {
        "the PIN": Scene("master =48", pin="4821"),
        "a wrong PIN": Scene("master =11 enter =12 enter", pin="4821"),
        "the desk": Scene("master"),
        "a rehearsal with an unconfirmed clock": Scene("master", rehearsal, keeps_time=False),
        "covered": Scene("master +11"),
        "history": Scene(f"{DOSED} {FOUGHT} master [Undo]"),
        "an event": Scene(f"{FOUGHT} master [Undo] enter"),
        "overruling": Scene(f"{FOUGHT} master [Undo] enter [Overrule, victory]"),
        "undone": Scene(f"{FOUGHT} master [Undo] enter [whole round]"),
        "the clock": Scene("master [Set the clock]"),
        "a new run": Scene("master [new run]"),
        "a long silence": Scene("+36000 master", down, BLEEDING),
        "what happened elsewhere": Scene("master [elsewhere]"),
        "an objection": Scene(
            f"{SHOT} [Hit] enter {OWN} [Done to me] [shot you] [not there] {TERMINAL} [Terminals]"
        ),
        "by whom": Scene("master [elsewhere] [A shot] nikita"),
    },
    "desk-cards": {
        "characters": Scene(f"{DOSED} master [Characters]", lambda it: it.play(f"{SHOT} [Hit]")),
        "a character": Scene(f"{DOSED} master nikita"),
        "giving an effect": Scene("master nikita [Give an effect]"),
        "ending an effect": Scene(f"{DOSED} master nikita [End an effect]"),
        "for many": Scene("master [Characters] [for many]"),
        "for everyone": Scene("master [Characters] [for many] [Everyone]"),
        "a lost card": Scene("master [A lost card]"),
        "a character's cards": Scene("master nikita [A lost card]"),
        "a long list": Scene("master [A lost card] [Skill card] up"),
        "a skill card": Scene("master evgeny/arrest"),
        "a fake": Scene("master poison#1"),
        "revoking": Scene("master poison#1 [Revoke]"),
        "asking for a blank": Scene("master [A blank label]"),
        "a blank": Scene("master blank#1"),
    },
    "desk-terminal": {
        "this terminal": Scene(TERMINAL),
        "other terminals": Scene(f"{TERMINAL} [Terminals and]", second_terminal),
        "working": Scene(f"{TERMINAL} [Doctor]"),
        "the doctor": Scene(f"{TERMINAL} [Doctor] +0"),
        "synced": Scene("master [Sync] +0"),
        "no sync in a rehearsal": Scene("master [Sync] +0", rehearsal),
        "a pause before powering off": Scene(f"{TERMINAL} [Power off] [Yes]"),
        "switching off": Scene(f"{TERMINAL} [Power off] [Yes] [No] +0"),
        "leaving with a new game": Scene(f"{TERMINAL} [Load a game] [Yes] +0 enter"),
        "the camera gives no picture": Scene(
            CAMERA, camera(status=CameraStatus("lost", NO_CAMERA))
        ),
        "the camera is not ready": Scene(f"{CAMERA} +0 +0", camera(found=OUT_OF_FOCUS)),
        "the camera is ready": Scene(f"{CAMERA} +0 +0", camera(found=READY)),
        "saving a clip": Scene(f"{CAMERA} [Save a clip]"),
        "recording": Scene(f"{CAMERA} [Save a clip] [Yes]"),
        "the clip is saved": Scene(f"{CAMERA} [Save a clip] [Yes] +10"),
    },
}
