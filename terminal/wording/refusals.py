"""Why the rules refused something."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from terminal.rules.refusal import Refusal
from terminal.wording.cards import any_of_arms
from terminal.wording.conditions import in_words
from terminal.wording.effects import ACTIVITIES, span
from terminal.wording.errors import UserError
from terminal.wording.phrases import Words, joined, phrase

_REFUSALS = {
    "unknown": phrase("This is not one of this game's codes."),
    "foreign": phrase("This code is from another game."),
    "forged": phrase("This code was never issued. Show it to a master."),
    "revoked": phrase("This card has been withdrawn. See a master."),
    "no_code": phrase("No QR code can be read in {path}."),
    "many_codes": phrase("{path} shows several codes. Give a picture of one card."),
    "not_a_badge": phrase("This is not a character's badge."),
    "not_a_skill": phrase("“{ref}” is not a skill."),
    "not_a_drug": phrase("This is not a drug label."),
    "spent": phrase("All of this label's doses are used."),
    "not_for_fights": phrase("Only badges, skill cards and weapons go into a fight."),
    "no_fighter": phrase("A weapon needs a fighter: first a badge or a skill card."),
    "no_opponent": phrase("A fight needs someone on each side."),
    "duplicate_fighter": phrase("{name} is in the line-up twice."),
    "duplicate_card": phrase("{ref} is one card, and cannot be in two fighters' hands."),
    "second_card": phrase("{name} already has a skill card."),
    "second_weapon": phrase("{name} already holds a weapon."),
    "side_too_large": phrase("Too many against one: at most {most} on a side."),
    "incapacitated": phrase("{name} is down, at zero health."),
    "not_a_loser": phrase("{name} is not on the losing side."),
    "no_such_action": phrase(
        "The winner's card has no action “{action}”. It allows: {choices}mercy."
    ),
    "round_is_over": phrase("This round has been settled or changed elsewhere."),
    "giver_trait": phrase(
        "“{drug}” cannot be given. Whoever gives it must meet this condition: {traits}."
    ),
    "in_fight": phrase("{name} is in a fight, which must end first."),
    "fight_goes_on": phrase("The fight must end first."),
    "trait": phrase("“{skill}” cannot be used. Its user must meet this condition: {traits}."),
    "dead": phrase("{name} is dead."),
    "blocked": phrase("{name} cannot {activity} until this is ended: {effect}."),
    "used_up": phrase("{skill}: no uses are left."),
    "resting": phrase("{skill}: ready again in {left}, at {until}."),
    "target": phrase(
        "“{effect}” cannot be given. Whoever gets it must meet this condition: {traits}."
    ),
    "weapon": phrase("“{skill}” cannot be used. Its user must be holding: {arms}."),
    "question": phrase("{skill} works only on a yes: {question}"),
    "nobody": phrase("Nobody meets that, so nothing is recorded."),
    "not_a_weapon": phrase("“{ref}” is not a weapon."),
    "combat_skill": phrase("{skill} is a combat skill, and works only in a fight."),
    "not_a_target": phrase("This skill is used on a character's badge."),
    "not_the_owner": phrase("Only {name} can use this card."),
    "no_such_effect": phrase("There is no drug or effect “{word}”."),
    "not_under_effect": phrase("{name} has no such effect, pending or active: {effect}."),
    "needs_badge": phrase("A shooter needs a badge, to show their training."),
    "no_firearm": phrase("{name} holds no firearm."),
    "untrained": phrase("{name} cannot shoot this weapon: {weapon}."),
    "own_target": phrase("The shooter cannot be the target."),
    "other_room": phrase("No shot: the target is in another room."),
    "target_in_fight": phrase("No shot: the target is in a fight."),
    "covered": phrase("No shot: the target is wholly behind cover."),
    "round_in_progress": phrase("This round is not over. Nobody joins until it is."),
    "interrupting": phrase("An interruption cannot be interrupted. Join a side instead."),
    "passive_not_alone": phrase("Someone who does not resist can only be attacked alone."),
    "secret_condition": phrase("A condition is not met. Your own screen shows what you can do."),
    "needs_proof": phrase("A badge only names you. Show your private card or your skill card."),
    "cards_again": phrase("Show a card for this round first: {names}."),
    "left_behind": phrase(
        "This card was left on the tray, so it proves nothing. Show another of yours, or wait a "
        "minute."
    ),
    "no_walking_out": phrase("To leave a fight, run away, or end it if both sides agree."),
    "needs_user": phrase("This card has no owner. Say who uses it, or on whom."),
    "needs_own_card": phrase("Only {name} can choose that, by showing their own card."),
    "not_in_group": phrase("This fighter cannot go into this group."),
    "answer_first": phrase("Choose an answer: touch it, or use ↓ and Enter."),
    "needs_master": phrase("Show the master's card first."),
    "several_fighters": phrase("Several cards at once. Show one fighter's at a time."),
    "not_a_time": phrase("That is not a time. Type 1930, or 202703061930 with the date."),
    "wrong_year": phrase("The clock cannot be set to the year {year}."),
    "wrong_length": phrase("A code has 16 digits, and this has {typed}."),
    "no_such_event": phrase("The journal has no event “{id}”. `log` lists them."),
    "not_undoable": phrase("Event {id} changed nothing that could be undone."),
    "not_a_round": phrase("Event {id} is not a round. Only a round can be overruled."),
    "already_undone": phrase("Event {id} is already undone."),
    "paused": phrase("The game is paused. A master must resume it first."),
    "needs_tables": phrase("The game's tables need a master's attention."),
    "not_paused": phrase("The game is not paused."),
    "no_silence": phrase("There is no long silence to explain."),
    "no_such_run": phrase("There is no run {number}. The last is {last}."),
    "row_gone": phrase(
        "The edited tables lack a row that this run still needs: {rows}. "
        "Put the row back, with its old name in the `id` column, or begin a new run."
    ),
    "not_a_blank": phrase("Only a blank label can be assigned."),
    "already_assigned": phrase("{ref} is already assigned. Undo that first, or take another."),
    "blank_model": phrase("A blank label cannot stand for another blank."),
    "unassigned": phrase("This label is blank. A master can assign it."),
    "last_master_card": phrase("This is the only master's card. Replace it with a blank first."),
}
# Sentences for a code that comes with a certain fact. The first that applies is used.
_WITH_FACT = {
    ("unknown", "mistyped"): phrase("The digits do not add up: the code is mistyped."),
    ("unknown", "copy"): phrase("Which “{ref}”? Name one card, such as {copy}."),
    ("unknown", "ref"): phrase(
        "There is no card, code or picture “{ref}”. `codes` lists the cards."
    ),
    ("blocked", "left"): phrase("{name} cannot {activity} for {left}, until {until}: {effect}."),
    ("no_such_effect", "ids"): phrase(
        "Several rows are called “{word}”. Write the id of one: {ids}."
    ),
    ("not_a_target", "label"): phrase("This skill is used on a drug label."),
    ("weapon", "bare_handed"): phrase("“{skill}” cannot be used with a weapon."),
    ("used_up", "weapon"): phrase("{weapon}: no shots are left."),
    ("paused", "already"): phrase("The game is already paused."),
    ("dead", "in_silence"): phrase("{name} died during a long break in play. See a master."),
    ("not_undoable", "edit"): phrase("An edit is not undone: change the tables back."),
    ("not_undoable", "clock"): phrase("A clock setting is not undone: set the clock again."),
}


def user_error(error: Refusal | UserError) -> UserError:
    if isinstance(error, UserError):
        return error
    particular = (
        words
        for (code, fact), words in _WITH_FACT.items()
        if code == error.code and fact in error.facts
    )
    sentence = next(particular, _REFUSALS[error.code])
    return UserError(error.code, replace(sentence, values=_in_words(error.facts)))


def _in_words(facts: Mapping[str, Any]) -> dict[str, object]:
    forms: dict[str, Callable[[Any], Words]] = {
        "traits": in_words,
        "arms": any_of_arms,
        "rows": joined,
        "names": joined,
        "activity": ACTIVITIES.__getitem__,
        "effect": lambda name: name or phrase("cause unknown"),
        "left": span,
        "until": lambda time: f"{time:%H:%M:%S}",
    }
    return {key: forms[key](fact) if key in forms else fact for key, fact in facts.items()}
