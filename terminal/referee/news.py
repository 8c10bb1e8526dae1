"""What players are told of their own characters, and their objections (rule 62)."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Objection, Play, Told
from terminal.rules.game import Character
from terminal.rules.history.characters import CharacterState
from terminal.rules.secrets.news import done_on_a_word, has_new_feeling, has_unseen_fall, last_told
from terminal.wording import UserError


class Deed(NamedTuple):
    event: Play
    actor: str
    date: datetime
    objected: bool


class News:
    def __init__(self, view: Viewpoint) -> None:
        self._view = view

    def fallen(self, people: list[Character]) -> list[Character]:
        """Those of them who are down or dead, and have not seen it."""
        snapshot = self._view.snapshot()
        befalls_anyone = any(it.when for it in snapshot.game.effects.values())
        story = snapshot.history.index.story
        touched = (it for it in people if befalls_anyone or it.effects or story(it.id))
        return [it for it in touched if has_unseen_fall(CharacterState(snapshot, it))]

    def has_new_feeling(self, who: Character) -> bool:
        return has_new_feeling(self._state(who))

    def tell(self, who: Character, *, of_feelings: bool) -> None:
        """A full disk must not keep a player from their own screen."""
        state = self._state(who)
        told, feelings = last_told(state, of_feelings=True), tuple(state.body.feels)
        differs = feelings != ((told and told.feelings) or ()) or has_new_feeling(state)
        if (of_feelings and differs) or has_unseen_fall(state):
            with suppress(UserError):
                self._view.record(Told(who.id, feelings if of_feelings else None))

    def deeds(self, who: Character) -> list[Deed]:
        date_of = self._view.history.calendar.date_of
        return [
            Deed(it, actor, date_of(it), objected)
            for it, actor, objected in done_on_a_word(self._state(who))
        ]

    def object_to(self, deed: Deed, who: Character) -> Objection:
        return self._view.record(Objection(deed.event.id, who.id))

    def _state(self, who: Character) -> CharacterState:
        return CharacterState(self._view.snapshot(), who)
