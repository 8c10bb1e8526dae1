"""The journal's events as a master reads them. They reveal secrets: never show them to players."""

from typing import assert_never

from msgspec import structs

from terminal.rules.body.body import HealthShift
from terminal.rules.body.sheets import Tables
from terminal.rules.entries import Entry
from terminal.rules.events import (
    WINS,
    Assignment,
    Choice,
    ClockSetting,
    DeskAct,
    DeskNote,
    Dose,
    Edit,
    EffectChange,
    Event,
    HealthChange,
    MassBattle,
    Objection,
    Overrule,
    Pause,
    PlayedOn,
    RecordedSide,
    Reset,
    Result,
    Resume,
    Revocation,
    Round,
    Shot,
    SkillUse,
    Start,
    Told,
    Undo,
    Vouch,
)
from terminal.rules.game import Game
from terminal.rules.history.doubts import Doubt
from terminal.rules.history.history import Conflict
from terminal.wording.clocks import day_and_time
from terminal.wording.conditions import in_words
from terminal.wording.effects import told
from terminal.wording.phrases import Words, joined, phrase

_EDITS_NAMED = 5
_DESK: dict[DeskAct, Words] = {
    "opened": phrase("The master's desk is opened"),
    "wrong_pin": phrase("A wrong PIN is tried"),
    "exit": phrase("The master leaves the kiosk"),
    "power_off": phrase("The master switches the terminal off"),
    "load_game": phrase("A game is loaded from a stick"),
}
_PLAIN: dict[type, Words] = {
    Reset: phrase("The demo starts afresh"),
    Pause: phrase("The game is paused"),
    Resume: phrase("The game resumes"),
    Start: phrase("A new run begins"),
    PlayedOn: phrase("The long silence was game time"),
    Told: phrase("A player is shown their state"),
    Edit: phrase("The tables are edited"),
}
_DOUBTS = {
    "revoked": phrase("the card was revoked"),
    "spent": phrase("the label was spent"),
    "dead": phrase("someone was dead"),
    "incapacitated": phrase("someone was down"),
    "blocked": phrase("someone was blocked by an effect"),
    "used_up": phrase("the skill had no uses left"),
    "resting": phrase("the skill was used too soon"),
    **dict.fromkeys(
        ("trait", "opponent_trait", "giver_trait", "target", "untrained", "no_firearm"),
        phrase("a condition was not met"),
    ),
}


def name_of(game: Game, who: str | None) -> Words:
    """A character's name. Falls back on `who` itself if the tables have no such character."""
    if who is None:
        return phrase("someone with no badge")
    return game.characters[who].name if who in game.characters else who


def describe_entry(game: Game, entry: Entry) -> Words:
    """An entry in words. For an undo, describes the event that was undone or restored."""
    if isinstance(entry.event, Edit) and entry.tables_before:
        return _edit(entry.tables_before, entry.event.tables)
    if not entry.undoes:
        return describe(game, entry.event, entry.round)
    what = describe(game, entry.undoes, entry.undone_round)
    if entry.restores:
        return phrase("Restored: {what}", what=what)
    return phrase("Undone: {what}", what=what)


def describe(game: Game, event: Event, round_: Round | None = None) -> Words:
    """An overrule needs its round, to name the winner."""
    match event:
        case Round() | Choice() | Shot() | Dose() | HealthChange() | Overrule():
            return _with_wounds(game, event, round_)
        case SkillUse():
            return _provided(_on_the_word_of(game, _skill(game, event), event.confirmed_by), event)
        case EffectChange():
            return _effect_change(game, event)
        case MassBattle():
            sides = (joined(name_of(game, who) for who in side) for side in event.fighters)
            return phrase("A mass battle is called: {sides}", sides=joined(sides, " × "))
        case Undo():
            return phrase("Undone: {what}", what=event.event)
        case Revocation() | Assignment():
            return _card(event)
        case ClockSetting():
            return _clock(game, event)
        case DeskNote():
            return _DESK[event.act]
        case Vouch() | Objection():
            return _word(game, event)
        case Reset() | Pause() | Resume() | Start() | PlayedOn() | Edit() | Told():
            return _PLAIN[type(event)]
        case _:
            assert_never(event)


def describe_conflict(game: Game, conflict: Conflict) -> Words:
    uses = (
        phrase(
            "{who} at {terminal}, {time}",
            who=name_of(game, use.to),
            terminal=use.terminal,
            time=day_and_time(game, date),
        )
        for date, use in conflict.uses
    )
    return phrase(
        "{ref} gave more doses than the {doses} it holds: {uses}",
        ref=conflict.ref,
        doses=conflict.doses,
        uses=joined(uses, "; "),
    )


def describe_cause(change: HealthShift) -> Words:
    """Why health changed, or someone died. Empty where the event itself says it all."""
    effect = change.effect.name if change.effect else ""
    causes: dict[str, Words] = {
        "wound": "",
        "effect": effect,
        "overdose": phrase("overdose: {effect}", effect=effect),
        "killed": effect,
        "bled_out": phrase("bled out"),
        "revived": effect or phrase("brought back"),
        "edit": _PLAIN[Edit],
        "full": effect or phrase("full health changes"),
    }
    return causes[change.how]


def describe_doubt(game: Game, doubt: Doubt) -> Words:
    if doubt.reason == "objected":
        objection = phrase("Whoever it was done to says that they were not there.")
        return joined((describe(game, doubt.event), objection), ". ")
    on_word = isinstance(doubt.event, Dose | SkillUse) and doubt.event.provided
    if isinstance(doubt.event, Vouch) or (on_word and doubt.reason == "target"):
        unproven = phrase("No terminal heard from so far bears this out.")
        return joined((describe(game, doubt.event), unproven), ". ")
    return phrase(
        "{what}. With all events known, this would not be allowed: {why}.",
        what=describe(game, doubt.event),
        why=_DOUBTS[doubt.reason],
    )


def side_names(game: Game, side: RecordedSide) -> Words:
    return joined(name_of(game, it.character or it.card) for it in side.fighters)


def _result(game: Game, result: Result, round_: Round | None) -> Words:
    """An overrule can reach a terminal before its round does. Then only the side is known."""
    if round_ and result in WINS:
        side = round_.sides[WINS.index(result)]
        who = side_names(game, side)
        if side.fighters[1:]:
            return phrase("{names} win", names=who)
        return phrase("{name} wins", name=who)
    return {
        "side_1": phrase("the first side wins"),
        "side_2": phrase("the second side wins"),
        "draw": phrase("a draw"),
        "both_hit": phrase("both hit"),
        "both_forfeit": phrase("both forfeit"),
    }[result]


def _with_wounds(
    game: Game, event: Round | Choice | Shot | Dose | HealthChange | Overrule, round_: Round | None
) -> Words:
    match event:
        case Dose():
            return _provided(_on_the_word_of(game, _dose(game, event), event.confirmed_by), event)
        case Round():
            story = _on_the_word_of(game, _round(game, event), event.confirmed_by)
        case Choice():
            story = _choice(game, event)
        case Shot():
            story = _shot(game, event)
        case HealthChange():
            story = _health(game, event)
        case Overrule():
            story = phrase("Overruled: {result}", result=_result(game, event.result, round_))
        case _:
            assert_never(event)
    gifts = [it.effect.name for wound in event.wounds if wound.strike for it in wound.strike.gifts]
    story = (
        phrase("{story}, with: {effects}", story=story, effects=joined(gifts)) if gifts else story
    )
    if not any(it.damage for it in event.wounds):
        return story
    # Armour may take a blow, so only the master's own ruling is a change of health.
    if not (isinstance(event, HealthChange) and event.cause == "master"):
        dealt = (joined((name_of(game, it.character), str(it.damage)), " ") for it in event.wounds)
        return phrase("{story} (damage dealt: {dealt})", story=story, dealt=joined(dealt))
    changes = (
        joined((name_of(game, it.character), f"{-it.damage:+d}"), " ") for it in event.wounds
    )
    return phrase("{story} (health: {changes})", story=story, changes=joined(changes))


def _on_the_word_of(game: Game, story: Words, who: str | None) -> Words:
    if not who:
        return story
    return phrase(
        "{story}; no resistance, as {name} confirmed", story=story, name=name_of(game, who)
    )


def _word(game: Game, event: Vouch | Objection) -> Words:
    name = name_of(game, event.character)
    if isinstance(event, Objection):
        return phrase(
            "{name} says that they were not there for event {id}", name=name, id=event.event
        )
    return phrase("A master lets {name} act here, as helped at another terminal", name=name)


def _provided(story: Words, event: Dose | SkillUse) -> Words:
    if not event.provided:
        return story
    return phrase(
        "{story}; on the word that this was met elsewhere: {traits}",
        story=story,
        traits=in_words(event.provided),
    )


def _edit(before: Tables, after: Tables) -> Words:
    changes: list[Words] = []
    counts: dict[Words, None] = {}  # usually everyone's, from one setting
    for who in {**before.sheets, **after.sheets}:
        old, new = before.sheets.get(who), after.sheets.get(who)
        if old and new and old.bleed_out != new.bleed_out:
            was, is_ = ("–" if it.bleed_out is None else f"{it.bleed_out:g}" for it in (old, new))
            counts[f"bleed_out {was} → {is_}"] = None
            old = structs.replace(old, bleed_out=new.bleed_out)
        if old and new and old.full != new.full:
            changes.append(
                phrase("{name}, health {old} → {new}", name=new.name, old=old.full, new=new.full)
            )
        elif old != new:
            changes += [it.name for it in (new or old,) if it]
    changes[:0] = counts
    changes[_EDITS_NAMED:] = ["…"] if changes[_EDITS_NAMED:] else []
    return joined((_PLAIN[Edit], joined(changes, "; ")), ": ") if changes else _PLAIN[Edit]


def _round(game: Game, round_: Round) -> Words:
    first, second = (
        joined((side_names(game, side), f"({side.power or '×'})"), " ") for side in round_.sides
    )
    outcome = _result(game, round_.result, round_)
    if round_.decider:
        outcome = phrase("{name} wins", name=name_of(game, round_.decider))
    return phrase(
        "{first} against {second}: {outcome}", first=first, second=second, outcome=outcome
    )


def _choice(game: Game, choice: Choice) -> Words:
    by, target = name_of(game, choice.by), name_of(game, choice.target)
    if choice.act == "mercy":
        return phrase("{name} shows mercy", name=by)
    if choice.act == "action":
        story = phrase(
            "{name}: {action}, on {target}", name=by, action=choice.action, target=target
        )
        return joined((story, told(game, choice.effect)), ": ") if choice.effect else story
    return phrase("{name} strikes {target}", name=by, target=target)


def _shot(game: Game, shot: Shot) -> Words:
    names = {"name": name_of(game, shot.shooter), "target": name_of(game, shot.target)}
    if shot.result == "miss":
        return phrase("{name} shoots at {target} and misses", **names)
    if shot.hit == shot.target:
        return phrase("{name} shoots {target}", **names)
    return phrase("{name} shoots at {target} and hits {hit}", **names, hit=name_of(game, shot.hit))


def _dose(game: Game, dose: Dose) -> Words:
    drug: Words = dose.effect.name
    if dose.seems:
        drug = phrase("{drug}, disguised as {seems}", drug=drug, seems=dose.seems.name)
    facts = {"drug": drug, "ref": dose.ref, "name": name_of(game, dose.to)}
    if dose.by in (None, dose.to):
        return phrase("{name} takes {drug} ({ref})", **facts)
    return phrase(
        "{name} is given {drug} ({ref}) by {giver}", **facts, giver=name_of(game, dose.by)
    )


def _skill(game: Game, use: SkillUse) -> Words:
    skill = game.skills[use.skill].name if use.skill in game.skills else use.skill
    facts = {"name": name_of(game, use.by), "skill": skill}
    story = phrase("{name} uses {skill}", **facts)
    if use.label or use.to != use.by:
        target = use.label or name_of(game, use.to)
        story = phrase("{name} uses {skill} on {target}", **facts, target=target)
    return joined((story, told(game, use.effect)), ": ") if use.effect else story


def _effect_change(game: Game, change: EffectChange) -> Words:
    name = joined(name_of(game, who) for who in ([change.to] if change.to else change.everyone))
    if change.effect:
        return phrase("The master gives {name}: {effect}", name=name, effect=change.effect.name)
    row = game.effect_rows.get(change.ends or "")
    effect = row.name if row else change.ends
    return phrase("The master ends for {name}: {effect}", name=name, effect=effect)


def _health(game: Game, change: HealthChange) -> Words:
    if change.cause == "master":
        return phrase("The master's ruling")
    away = phrase("A shot away from the terminal")
    if change.cause == "fight":
        away = phrase("A fight away from the terminal")
    if change.by:
        return phrase("{what}, by {name}", what=away, name=name_of(game, change.by))
    return away


def _card(it: Revocation | Assignment) -> Words:
    if isinstance(it, Revocation):
        return phrase("{ref} is revoked", ref=it.ref)
    if it.ref == it.blank:
        return phrase("{blank} becomes a new {what}", blank=it.blank, what=it.copy_of)
    if it.revokes:
        return phrase("{blank} replaces {ref}, now revoked", blank=it.blank, ref=it.revokes)
    return phrase("{blank} stands for {ref}", blank=it.blank, ref=it.ref)


def _clock(game: Game, setting: ClockSetting) -> Words:
    if not setting.was:
        return phrase("The clock is confirmed")
    return phrase(
        "The clock is set to {time}; it read {was}",
        time=day_and_time(game, setting.at),
        was=day_and_time(game, setting.was),
    )
