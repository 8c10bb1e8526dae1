"""The journal's events as a master reads them. They tell the truth: never show them to players."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from terminal.rules.events import Event
from terminal.rules.game import Game
from terminal.rules.history.ledger import Conflict, Ledger
from terminal.wording.phrases import Words, joined, phrase

Data = Mapping[str, Any]


def name_of(game: Game, who: str | None) -> Words:
    """A character by id. One who has left the tables, or never had a badge, goes by the id."""
    if who is None:
        return phrase("someone with no badge")
    return game.characters[who].name if who in game.characters else who


def describe(game: Game, event: Event, ledger: Ledger | None = None) -> Words:
    """With a `ledger`, an undo names what it undid."""
    data = event.data
    if event.kind == "undo":
        undone = ledger.event(data["event"]) if ledger else None
        return phrase(
            "Undone: {what}", what=describe(game, undone, ledger) if undone else data["event"]
        )
    tell = _TELLERS.get(event.kind)
    story = tell(game, data) if tell else event.kind
    if not data.get("wounds"):
        return story
    changes = (
        joined((name_of(game, wound["character"]), f"{-wound['damage']:+d}"), " ")
        for wound in data["wounds"]
    )
    return phrase("{story} (health: {changes})", story=story, changes=joined(changes))


def describe_conflict(game: Game, conflict: Conflict) -> Words:
    uses = (
        phrase(
            "{who} at {terminal}, {time}",
            who=name_of(game, use.data["to"]),
            terminal=use.terminal,
            time=f"{use.at:%Y-%m-%d %H:%M}",
        )
        for use in conflict.uses
    )
    return phrase(
        "{ref} gave more doses than the {doses} it holds: {uses}",
        ref=conflict.ref,
        doses=conflict.doses,
        uses=joined(uses, "; "),
    )


def side_names(game: Game, side: Data) -> Words:
    return joined(name_of(game, f["character"] or f["card"]) for f in side["fighters"])


def result_words(result: str) -> Words:
    return {
        "side_1": phrase("the first side wins"),
        "side_2": phrase("the second side wins"),
        "draw": phrase("a draw"),
        "both_hit": phrase("both hit"),
        "both_forfeit": phrase("both forfeit"),
    }[result]


def _round(game: Game, data: Data) -> Words:
    first, second = (
        joined((side_names(game, side), f"({side['power'] or '×'})"), " ") for side in data["sides"]
    )
    outcome = result_words(data["result"])
    if data["decider"]:
        outcome = phrase("{name} wins", name=name_of(game, data["decider"]))
    return phrase(
        "{first} against {second}: {outcome}", first=first, second=second, outcome=outcome
    )


def _choice(game: Game, data: Data) -> Words:
    by, target = name_of(game, data["by"]), name_of(game, data["target"])
    if data["act"] == "mercy":
        return phrase("{name} shows mercy", name=by)
    if data["act"] == "action":
        return phrase(
            "{name}: {action}, on {target}", name=by, action=data["action"], target=target
        )
    return phrase("{name} strikes {target}", name=by, target=target)


def _shot(game: Game, data: Data) -> Words:
    names = {"name": name_of(game, data["shooter"]), "target": name_of(game, data["target"])}
    if data["result"] == "miss":
        return phrase("{name} shoots at {target} and misses", **names)
    if data["hit"] == data["target"]:
        return phrase("{name} shoots {target}", **names)
    return phrase(
        "{name} shoots at {target} and hits {hit}", **names, hit=name_of(game, data["hit"])
    )


def _dose(game: Game, data: Data) -> Words:
    drug: Words = data["effect"]["name"]
    if data["seems"]:
        drug = phrase("{drug}, disguised as {seems}", drug=drug, seems=data["seems"]["name"])
    facts = {"drug": drug, "ref": data["ref"], "name": name_of(game, data["to"])}
    if data["by"] in (None, data["to"]):
        return phrase("{name} takes {drug} ({ref})", **facts)
    return phrase(
        "{name} is given {drug} ({ref}) by {giver}", **facts, giver=name_of(game, data["by"])
    )


def _health(game: Game, data: Data) -> Words:
    if data["cause"] == "master":
        return phrase("The master's ruling")
    away = phrase("A shot away from the terminal")
    if data["cause"] == "fight":
        away = phrase("A fight away from the terminal")
    if data["by"]:
        return phrase("{what}, by {name}", what=away, name=name_of(game, data["by"]))
    return away


def _assign(game: Game, data: Data) -> Words:
    if data["ref"] == data["blank"]:
        return phrase("{blank} becomes a new {what}", blank=data["blank"], what=data["copy_of"])
    if data["revokes"]:
        return phrase(
            "{blank} replaces {ref}, now revoked", blank=data["blank"], ref=data["revokes"]
        )
    return phrase("{blank} stands for {ref}", blank=data["blank"], ref=data["ref"])


def _clock(game: Game, data: Data) -> Words:
    if not data["was"]:
        return phrase("The clock is confirmed")
    return phrase(
        "The clock is set; it read {was}",
        was=f"{datetime.fromisoformat(data['was']):%Y-%m-%d %H:%M}",
    )


_DESK: dict[str, Words] = {
    "opened": phrase("The master's desk is opened"),
    "wrong_pin": phrase("A wrong PIN is tried"),
    "exit": phrase("The master leaves the kiosk"),
    "power_off": phrase("The master switches the terminal off"),
    "load_game": phrase("A game is loaded from a stick"),
}
_TELLERS: dict[str, Callable[[Game, Data], Words]] = {
    "round": _round,
    "choice": _choice,
    "shot": _shot,
    "dose": _dose,
    "health": _health,
    "assign": _assign,
    "clock": _clock,
    "overrule": lambda _, data: phrase("Overruled: {result}", result=result_words(data["result"])),
    "revoke": lambda _, data: phrase("{ref} is revoked", ref=data["ref"]),
    "desk": lambda _, data: _DESK.get(data["act"]) or str(data["act"]),
    "reset": lambda _, data: phrase("The demo starts afresh"),
}
