"""Cells that can be read, and that their kind of row would silently ignore."""

from collections.abc import Collection, Iterable, Iterator

from terminal.rules.body.conditions import DEAD, Condition, Moment, Not
from terminal.rules.game import Character, Drug, EffectRow, Game, Skill, Weapon
from terminal.wording import Words, phrase

Idle = Iterator[tuple[str, Words]]
_NEVER = phrase("This can never hold. Remove a word.")


def idle_cells(
    game: Game,
    row: EffectRow | Skill | Weapon | Character,
    filled: Collection[str],
    *,
    can_die: bool,
) -> Idle:
    match row:
        case EffectRow():
            yield from _of_fate(row, can_die=can_die)
            yield from _of_effect(row, filled)
            yield from _of_conditions(game, row)
        case Skill():
            yield from _of_skill(row)
        case Weapon() if not row.firearm:
            why = phrase("Only a firearm shoots. Write “yes” under “firearm”, or clear this cell.")
            yield from _each(row, ("shot_damage", "uses"), why)
        case Character() if any(not game.drugs[it].looks_like for it in row.knows):
            yield "knows", phrase("Name the disguised drug, and not the one that it looks like.")


def _each(row: object, columns: Iterable[str], why: Words) -> Idle:
    return ((column, why) for column in columns if getattr(row, column))


def _of_fate(effect: EffectRow, *, can_die: bool) -> Idle:
    if effect.state == "dead":
        why = phrase(
            "This does nothing: the row kills, and the dead have no effects. "
            "Clear the cell, or move “dead” to a row under “then”."
        )
        lasting = ("gives", "power", "blocks", "extra_health", "duration", "feels", "changes")
        yield from _each(effect, (*lasting, "health", "then"), why)
    if not can_die:
        why = phrase(
            "Nobody bleeds out in this game, so there is nothing to stop. "
            "Set bleed_out in game.toml, or clear the cell."
        )
        yield from [("state", why)] * (effect.state == "stable")
        yield from [("changes", why)] * any(it.what == "bleed_out" for it in effect.changes)
    if effect.state == "alive" and effect.health <= 0:
        yield "health", phrase("This brings the dead back still down. Give it a health such as +1.")


def _of_effect(effect: EffectRow, filled: Collection[str]) -> Idle:
    if effect.state == "dead":
        return
    if effect.then and effect.duration is None and effect.lasts:
        yield "then", phrase("This can never start: the effect never runs out. Give it a duration.")
    if effect.duration == 0 and effect.lasts:
        yield "duration", phrase("With 0 it is over at once. Write minutes, or clear the cell.")
    if not (effect.delay or effect.duration or effect.lasts):
        why = phrase(
            "This needs an effect that lasts, and this one is over at once. Give it a duration."
        )
        yield from [("until", why)] * any(isinstance(it, Moment) for it in effect.until)
        yield from [("overdose", why)] * ((effect.overdose or 0) > 1)
    if "overdose_damage" in filled and effect.overdose is None:
        yield (
            "overdose_damage",
            phrase("There is no overdose. Under “overdose”, write how many doses make one."),
        )


def _of_conditions(game: Game, effect: EffectRow) -> Idle:
    if DEAD in effect.when or _contradicts(effect.when):
        yield "when", _NEVER
    if _contradicts(effect.target) or (DEAD in effect.target and effect.state != "alive"):
        yield "target", _NEVER
    if DEAD in effect.until or _contradicts(effect.until):
        yield "until", _NEVER
    if effect.otherwise is not None and not effect.target:
        yield (
            "otherwise",
            phrase("Nobody gets this, since nobody can fail an empty “target”. Write one."),
        )
    if effect.requirement and _comes_unjudged(game, effect):
        why = phrase(
            "No card gives this row, so its “target” refuses nobody. Write “nothing” under "
            "“otherwise”, to have it judged."
        )
        yield "target", why


def _comes_unjudged(game: Game, effect: EffectRow) -> bool:
    """Whether it comes only by `when`, `then` or with the start, which ignore a plain `target`."""
    if isinstance(effect, Drug) or effect.id in game.open_effects or effect.id in game.fallbacks:
        return False
    return bool(effect.when) or effect.id in game.followers


def _contradicts(condition: Condition) -> bool:
    return any(isinstance(it, Not) and it.atom in condition for it in condition)


def _of_skill(skill: Skill) -> Idle:
    if not skill.combat:
        why = phrase(
            "The terminal uses this only in a fight, and this skill is not a combat one. "
            "For a condition on whom it is used, give its effect a “target”."
        )
        yield from _each(skill, ("opponent_weapon", "opponent_trait"), why)
        why = phrase(
            "Only a winner in a fight gets this, and this skill is not a combat one. Use “effect”."
        )
        yield from _each(skill, ("power", "bonus", "damage", "actions"), why)
    elif skill.reveals:
        yield "effect", phrase("Only a non-combat skill can identify or diagnose. Change its type.")
    if skill.bonus_situation == "question" and not skill.question:
        yield "question", phrase("The bonus depends on a question. Write one here.")
