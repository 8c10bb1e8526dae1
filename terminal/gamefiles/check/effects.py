"""Mistakes in effects, and in the cells that lead to them."""

from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from terminal.gamefiles import limits
from terminal.gamefiles.check.idle import idle_cells
from terminal.gamefiles.keywords import STATUSES
from terminal.gamefiles.parse.tables import Row, Table
from terminal.gamefiles.problems import Problems
from terminal.rules.body.conditions import DOWN, Facts, Moment, meets, names_a
from terminal.rules.fight.choices import DISARM_WORDS
from terminal.rules.game import Game
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold, folded
from terminal.wording import Words, joined, phrase

_NAMED_IN_A_LOOP = 8


def check_effects(game: Game, tables: Mapping[str, Table], problems: Problems) -> None:
    """What would make the game unplayable."""
    rows = {row.id: row for name in ("drugs", "effects") for row in tables[name].rows}
    _check_chains(game, rows, problems)
    standing = [effect for effect in game.effects.values() if effect.when]
    if len(standing) > limits.STANDING:
        message = phrase(
            "Too many effects give themselves. The limit is {n}: clear some of these cells.",
            n=limits.STANDING,
        )
        problems.error(rows[standing[limits.STANDING].id].at("when"), message)
        return
    sheets = {
        (game.settings.health, frozenset[str]()),
        *(
            (it.health or game.settings.health, folded(it.traits))
            for it in game.characters.values()
        ),
    }
    unhurt = [Facts(traits, health=full) for full, traits in sheets]
    for effect in standing:
        if not names_a(Moment, effect.when) and any(meets(it, effect.when) for it in unhurt):
            message = phrase(
                "An unhurt character with no effects would meet this, and have the effect from "
                "the start. Add “wounded”, “down”, or a trait that an effect gives. For an effect "
                "from the start, name it in the characters' “effects” column."
            )
            problems.error(rows[effect.id].at("when"), message)


def advise_on_effects(game: Game, tables: Mapping[str, Table], problems: Problems) -> None:
    """What is playable, but will not do what its author meant."""
    characters = game.characters.values()
    can_die = any(who.bleed_out is not None for who in characters)
    can_die |= game.settings.bleed_out is not None
    for name in tables:
        for row in tables[name].rows:
            for column, message in idle_cells(
                game, getattr(game, name)[row.id], row.cells.keys(), can_die=can_die
            ):
                problems.warn(row.at(column), message)
    _point_out_idle_first_aid(game, tables["effects"], problems, can_die=can_die)
    for row in tables["drugs"].rows:
        drug = game.drugs[row.id]
        if (model := game.seems(drug)).feels and not model.delay and drug.feels != model.feels:
            message = phrase(
                "“{id}” is felt at once, so its taker can tell this one from it. "
                "Write the same here, and put the harm under “then”.",
                id=model.id,
            )
            problems.warn(row.at("feels"), message)
    for table, column in (("characters", "traits"), ("drugs", "gives"), ("effects", "gives")):
        for row in tables[table].rows if game.effects else ():
            for word in filter(STATUSES.meaning, row.values.get(column, ())):
                message = phrase(
                    "With this, “{word}” is your own trait in every condition, and no longer "
                    "follows health. If you did not mean that, choose another word.",
                    word=word,
                )
                problems.warn(row.at(column), message)
    actions = _Actions(game, problems)
    for row in tables["skills"].rows:
        skill = game.skills[row.id]
        for action in skill.actions:
            if why := actions.doubt(action):
                problems.warn(row.at("actions"), *why)


def _point_out_idle_first_aid(
    game: Game, table: Table, problems: Problems, *, can_die: bool
) -> None:
    if not can_die or any(it.state == "stable" for it in game.effect_rows.values()):
        return
    for row in table.rows:
        effect = game.effects[row.id]
        if DOWN in effect.target and not (effect.health or effect.state or effect.then):
            message = phrase(
                "Whoever gets this goes on bleeding out. "
                "If it is first aid, write “stable” in a “state” column."
            )
            problems.warn(row.at("target"), message)


class _Actions:
    def __init__(self, game: Game, problems: Problems) -> None:
        self._game, self._problems = game, problems
        words = (word for it in game.effects.values() for word in (it.name, it.id))
        self._known = {fold(word): word for word in (*DISARM_WORDS, *words)}
        self._ids, self._names = (
            folded(game.effects),
            Counter(fold(it.name) for it in game.effects.values()),
        )
        self._drugs = Spellings(word for it in game.drugs.values() for word in (it.id, it.name))

    def doubt(self, action: str) -> list[Words]:
        word, effect = fold(action), self._game.effect_of(action)
        if effect and word not in self._ids and self._names[word] > 1:
            return [phrase("Several effects are called “{action}”. Write an id.", action=action)]
        if effect and effect.when and not names_a(Moment, effect.when):
            return [phrase("“{action}” ends at once unless its “when” holds.", action=action)]
        if word in self._known:
            return []
        idle = phrase(
            "“{action}” names no effect, so it is only recorded and left to the players.",
            action=action,
        )
        if self._drugs.find(action):
            return [idle, phrase("For a drug, add an effect whose “then” names it.")]
        guess = self._problems.guess(word, self._known)
        return [idle, guess] if guess else []


def _check_chains(game: Game, rows: Mapping[str, Row], problems: Problems) -> None:
    rows_on = (it for it in game.effect_rows.values() if it.then or it.otherwise)
    follows = {it.id: (*it.then, *filter(None, [it.otherwise])) for it in rows_on}
    try:
        last_first = list(TopologicalSorter(follows).static_order())
    except CycleError as error:
        loop = error.args[1][::-1]
        message = phrase(
            "These lead back to each other for ever: {loop}. Clear one “then” or “otherwise”. "
            "To make an effect repeat, give it a “when”.",
            loop=joined(loop[:_NAMED_IN_A_LOOP], " → "),
        )
        problems.error(
            rows[loop[0]].at("then" if loop[1] in game.effect_rows[loop[0]].then else "otherwise"),
            message,
        )
        return
    length: dict[str, int] = {}
    for each in last_first:
        length[each] = 1 + sum(length[follower] for follower in follows.get(each, ()))
        if length[each] > limits.CHAIN:
            message = phrase(
                "This chain is too long: the limit is {n} effects, counting every branch. "
                "Shorten it, or repeat an effect with “when”.",
                n=limits.CHAIN,
            )
            problems.error(rows[each].at("then"), message)
            return
