"""Rule 27: stepping in to defend an ally."""

from dataclasses import dataclass
from typing import Literal

from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.lineup import Lineup
from terminal.rules.game import Settings


@dataclass(frozen=True)
class Defence:
    outcome: Literal["replaces", "beside", "replaces_other", "stays_out"]
    leaving: int | None = None


def defences(settings: Settings, lineup: Lineup, ally: int) -> list[Defence]:
    """All that may come of it: the first if the ally accepts, the rest if not."""
    side = [index for index, at in enumerate(lineup.places) if at == lineup.places[ally]]
    room = len(side) < settings.max_side
    return [
        Defence("replaces", ally),
        *([Defence("beside")] if room else []),
        *(Defence("replaces_other", other) for other in side if other != ally),
        *([] if room else [Defence("stays_out")]),
    ]


def defended(lineup: Lineup, defender: Fighter, ally: int, way: Defence) -> Lineup:
    """The line-up that comes of it. The defender is not yet in `lineup`."""
    staying = lineup if way.leaving is None else lineup.without(way.leaving)
    return staying if way.outcome == "stays_out" else staying.join(defender, lineup.places[ally])
