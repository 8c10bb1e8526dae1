"""What a player has yet to be told of their own character."""

from terminal.rules.events import Choice, Objection, Play, Round, Told
from terminal.rules.game_time import GameTime
from terminal.rules.history.characters import CharacterState
from terminal.rules.names import fold
from terminal.rules.secrets.presence import words_given


def last_told(state: CharacterState, *, of_feelings: bool = False) -> Told | None:
    told = (
        it
        for it in state.snapshot.history.index.told(state.character.id)
        if it.feelings is not None or not of_feelings
    )
    return max(state.snapshot.in_run(told), key=lambda it: it[0], default=(None, None))[1]


def has_unseen_fall(state: CharacterState) -> bool:
    """Whoever fell in a round that they had come to has seen its verdict."""
    body, history = state.body, state.snapshot.history
    if body.capable or not body.last_fall:
        return False
    time, cause = body.last_fall
    blow = history.index.event(cause)
    round_ = history.index.round_of(blow) if isinstance(blow, Round | Choice) else None
    if round_ and not round_.confirmed_by:
        return False
    return not _told_since(state, last_told(state), time)


def has_new_feeling(state: CharacterState) -> bool:
    """Each overdose is one, if it is so or seems so: its absence would expose a fake."""
    told = last_told(state, of_feelings=True)
    bodies = (state.body, state.believed_body) if state.snapshot.game.fakes else (state.body,)
    overdoses = (it.overdosed_at for it in bodies if it.feels_an_overdose and not state.body.dead)
    if not all(_told_since(state, told, it) for it in overdoses):
        return True
    return not {*state.body.feels} <= {*((told and told.feelings) or ())}


def _told_since(state: CharacterState, told: Told | None, time: GameTime) -> bool:
    history = state.snapshot.history
    return told is not None and history.schedule.game_time(history.calendar.time_of(told)) >= time


def done_on_a_word(state: CharacterState) -> list[tuple[Play, str, bool]]:
    """The latest first, each with who did it and whether they have objected."""
    snapshot, who = state.snapshot, fold(state.character.id)
    index = snapshot.history.index
    own = (it for it in index.of_kind(Objection) if fold(it.character) == who)
    objected = {it.event for it in own if index.is_in_force(it)}
    events = {
        it.id: it
        for event, _ in index.story(who)
        if isinstance(it := index.round_of(event) if isinstance(event, Choice) else event, Play)
    }
    placed = sorted(
        snapshot.in_run(filter(index.is_in_force, events.values())),
        key=lambda it: it[0],
        reverse=True,
    )
    return [
        (it, actor, it.id in objected)
        for _, it in placed
        for victim, actor in words_given(it)
        if fold(victim) == who
    ]
