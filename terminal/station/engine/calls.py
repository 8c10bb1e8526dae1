"""Whom the kiosk calls for: those with news that they have not seen, and whoever leaves a card."""

from collections.abc import Callable, Collection
from math import inf

from terminal.referee import Referee
from terminal.rules.cards import Card, proves
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.presence import SILENCE
from terminal.station.flow import Services
from terminal.wording import Words, joined, phrase

LOOK_EVERY = 2  # seconds
AT_ONCE = 20  # characters: a long game's whole cast would hold the screen up
LINGERS = 4  # seconds in view, after which a card's owner is told to take it
DISTRUSTED = 60  # seconds since a card that was left behind was last seen


class Roll:
    """Goes through the cast a few at a time, over and over."""

    def __init__(self) -> None:
        self._fallen: dict[str, Character] = {}
        self._queue: list[str] = []
        self._next_round = 0.0

    def names(self, referee: Referee, now: float) -> list[Words]:
        if not self._queue and now >= self._next_round:
            self._queue, self._next_round = [*referee.game.characters], now + LOOK_EVERY
        if some := self._queue[:AT_ONCE]:
            del self._queue[:AT_ONCE]
            cast = referee.game.characters  # which an edit, or the demo's language, may change
            asked = [cast[it] for it in dict.fromkeys((*self._fallen, *some)) if it in cast]
            self._fallen = {it.id: it for it in referee.news.fallen(asked)}
        return [it.name for it in self._fallen.values()]

    def look_again(self) -> None:
        self._next_round = 0


class LeftCards:
    """A card that stays in view after its turn has ended proves nothing for a while."""

    def __init__(self) -> None:
        self.in_view: Callable[[], Collection[str]] = tuple
        self._since: dict[Card, float] = {}
        self.read_again: set[Card] = set()  # as they lay there, so perhaps by someone else
        self._due: dict[Card, float] = {}  # when each counts as left, if it is still in view
        self._doubted: dict[Card, float] = {}  # until when: it lingered as its turn ended
        self._left: dict[Card, float] = {}  # until when each is distrusted

    def look(self, referee: Referee, now: float) -> bool:
        """Whether someone's own card lingers."""
        cards = filter(None, (_own_card(referee, text) for text in self.in_view()))
        self._since = {card: self._since.get(card, now) for card in cards}
        self._due = {card: due for card, due in self._due.items() if card in self._since}
        self.read_again &= self._since.keys()
        for card in self._since:
            if self._is_left(card, now) or now >= self._due.get(card, inf):
                self._left[card] = now + DISTRUSTED
        return any(now - since >= LINGERS for since in self._since.values())

    def end_turn(self, now: float, *, timed_out: bool = False, but: Collection[Card] = ()) -> None:
        """Whoever has just pressed a key gets a moment to take their card, but not to use it."""
        for card in self._since.keys() - but:
            if timed_out or now - self._since[card] >= SILENCE:
                self._left[card] = now + DISTRUSTED
            else:
                self._due.setdefault(card, now + LINGERS)
                if now - self._since[card] >= LINGERS:
                    self._doubted[card] = now + LINGERS

    def admit(self, card: Card, now: float) -> None:
        """Another card of the same owner's shows that they are back."""
        if now < self._doubted.get(card, -inf):
            self._left[card] = now + DISTRUSTED
        if self._is_left(card, now):
            raise Refusal("left_behind")
        if now - self._since.get(card, now) >= LINGERS:
            self.read_again.add(card)
        for marks in (self._due, self._doubted, self._left):
            for own in [it for it in marks if it.owner == card.owner]:
                del marks[own]

    def _is_left(self, card: Card, now: float) -> bool:
        return now < self._left.get(card, -inf)


def point_to_news(services: Services, card: Card) -> None:
    """A feeling is a secret, so its bearer is only asked to look."""
    who, notice = services.game.characters.get(card.owner or ""), services.notice
    if who and notice and services.referee.news.has_new_feeling(who):
        look = phrase("{name}, look at your own screen when you can.", name=who.name)
        services.tell(joined((notice.words, look), " · "), accepted=notice.accepted)


def _own_card(referee: Referee, text: str) -> Card | None:
    try:
        card = referee.cards.stands_for(referee.deck.read(text))
    except Refusal:
        return None
    return card if card.kind != "badge" and proves(referee.game, card) else None
