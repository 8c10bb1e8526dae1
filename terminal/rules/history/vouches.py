"""Rule 55: someone who cannot act here, and whom a master says another terminal has helped."""

from terminal.rules.body.body import Body
from terminal.rules.body.impacts import Give, Harm, Impact
from terminal.rules.events import Vouch
from terminal.rules.game import Character
from terminal.rules.history.snapshot import Snapshot
from terminal.rules.names import fold


def news_of(snapshot: Snapshot, who: Character, terminal: str) -> int:
    return sum(event.terminal != terminal for event, _ in snapshot.history.index.story(who.id))


def is_vouched_for(snapshot: Snapshot, who: Character, terminal: str) -> bool:
    """Until they are next hit here, or seen here to be able, or a sync brings news of them."""
    index = snapshot.history.index
    own = (it for it in index.of_kind(Vouch) if fold(it.character) == fold(who.id))
    here = (it for it in own if it.terminal == terminal and index.is_in_force(it))
    vouch = max((it for _, it in snapshot.in_run(here)), key=lambda it: it.serial, default=None)
    if not vouch or vouch.news != news_of(snapshot, who, terminal):
        return False
    since = [
        (event, impact)
        for event, impact in index.story(who.id)
        if event.serial > vouch.serial and index.counts(event)
    ]
    # Once it was not needed, it must not cover what befalls them later, such as a slow poison.
    times = (place.time for place, _ in snapshot.in_run(event for event, _ in since))
    bodies = (snapshot.back_to(it).body(who) for it in times)
    return not any(_stops(impact) for _, impact in since) and not any(map(_is_able, bodies))


def _is_able(body: Body) -> bool:
    return body.capable and not any(it.blocks for it in body.effects)


def _stops(impact: Impact) -> bool:
    if isinstance(impact, Give):
        return (impact.seems or impact.effect).is_harmful
    return isinstance(impact, Harm) and impact.damage > 0
