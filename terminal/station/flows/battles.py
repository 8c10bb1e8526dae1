"""Rules 17-19: the players split a mass battle into groups."""

from collections.abc import Callable, Sequence
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.fight.battles import Battle, Split
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.grouping import Grouping
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.flows.committed import Committed
from terminal.station.views import Line, PromptView, View
from terminal.wording import joined, phrase
from terminal.wording.verdicts import chooser, name, names, split_line


def split_up(services: Services, battle: Battle, fight: Callable[[Split], Flow]) -> Flow:
    services.referee.fights.announce(battle)
    if battle.splits:
        return ChooseSplit(services, battle, fight)
    return FormGroups(services, services.referee.fights.grouping(battle), fight)


class ChooseSplit(Committed):
    """There is no way back to the line-up: who chooses says something about the hidden cards."""

    def __init__(self, services: Services, battle: Battle, fight: Callable[[Split], Flow]) -> None:
        super().__init__(services, joined(map(names, battle.sides)))
        self.seconds, self.selected = 60, None
        self._battle, self._fight = battle, fight
        self._call_off = Option(phrase("Call it off"), self.home)

    def view(self) -> View:
        return PromptView(phrase("A mass battle: who fights whom?"), (Line(chooser(self._battle)),))

    def options(self) -> Sequence[Option]:
        splits = (Option(split_line(it), partial(self._fight, it)) for it in self._battle.splits)
        return [*splits, self._call_off]

    def rules(self) -> Sequence[int]:
        return (17, 18, 19)


class FormGroups(ChooseSplit):
    """For a larger crowd. Each pick is a new step, and Back returns to the `previous` one."""

    shows_camera = True

    def __init__(
        self,
        services: Services,
        grouping: Grouping,
        fight: Callable[[Split], Flow],
        previous: Flow | None = None,
    ) -> None:
        super().__init__(services, grouping.battle, fight)
        self._grouping, self._previous = grouping, previous

    def view(self) -> View:
        groups, picked = self._grouping.groups, self._grouping.picked
        lines = [Line(chooser(self._battle), "quiet")]
        if groups:
            lines.append(Line(split_line(groups), "good"))
        if picked[1:]:
            lines.append(Line(names(picked[1:])))
        if picked:
            return PromptView(phrase("Who faces {name}?", name=name(picked[0])), tuple(lines))
        return PromptView(phrase("Group {n}: who stands alone?", n=len(groups) + 1), tuple(lines))

    def options(self) -> Sequence[Option]:
        grouping = self._grouping
        picks = [Option(name(it), partial(self._pick, it)) for it in grouping.free]
        if grouping.can_close:
            close = Option(phrase("The group is complete"), lambda: self._next(grouping.close()))
            return [close, *picks, self._call_off]
        return [*picks, self._call_off]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK) if self._previous else ()

    def scan(self, scan: Scan) -> Flow:
        for fighter in self._grouping.free:
            if fighter.id in (scan.card.owner, scan.card.ref):
                self.services.tell(name(fighter))
                return self._pick(fighter)
        raise Refusal("not_in_group")

    def press(self, key: Control) -> Flow:
        return self.back() if key == Control.UNDO else super().press(key)

    def back(self) -> Flow:
        return self._previous or super().back()

    def _pick(self, fighter: Fighter) -> Flow:
        return self._next(self._grouping.pick(fighter))

    def _next(self, grouping: Grouping) -> Flow:
        if grouping.is_complete:
            return self._fight(grouping.groups)
        return FormGroups(self.services, grouping, self._fight, self)
