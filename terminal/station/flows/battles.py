"""Rules 17-19: the players split a mass battle into groups."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from terminal.rules.cards import Control
from terminal.rules.fight.battles import Battle, Group, Split, can_split
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan
from terminal.station.services import Services
from terminal.station.views import Line, PromptView, View
from terminal.wording import phrase
from terminal.wording.verdicts import chooser, name, names, split_line


def split_up(services: Services, battle: Battle, fight: Callable[[Split], Flow]) -> Flow:
    return (ChooseSplit if battle.splits else FormGroups)(services, battle, fight)


class ChooseSplit(Flow):
    """There is no way back to the line-up: who chooses says something about the hidden cards."""

    seconds = 60
    shows_camera = False

    def __init__(self, services: Services, battle: Battle, fight: Callable[[Split], Flow]) -> None:
        super().__init__(services)
        self._battle, self._fight = battle, fight

    def view(self) -> View:
        return PromptView(phrase("A mass battle: who fights whom?"), (Line(chooser(self._battle)),))

    def options(self) -> Sequence[Option]:
        return [Option(split_line(it), partial(self._fight, it)) for it in self._battle.splits]

    def keys(self) -> Sequence[Control]:
        return ()

    def rules(self) -> Sequence[int]:
        return (17, 18, 19)

    def scan(self, scan: Scan) -> Flow:
        raise Refusal("answer_first")

    def back(self) -> Flow:
        raise Refusal("answer_first")


class FormGroups(ChooseSplit):
    """A larger crowd: one fighter steps forward, then those who face them, and so on.

    Each pick makes a new step whose `previous` is the step before, so Back undoes it.
    """

    shows_camera = True
    _previous: Flow | None = None
    _groups: Split = ()
    _picked: Side = ()  # the first stands alone

    def view(self) -> View:
        lines = [Line(chooser(self._battle), "quiet")]
        if self._groups:
            lines.append(Line(split_line(self._groups), "good"))
        if not self._picked:
            title = phrase("Group {n}: who stands alone?", n=len(self._groups) + 1)
        else:
            title = phrase("Who faces {name}?", name=name(self._picked[0]))
            lines += [Line(names(self._picked[1:]))] if self._picked[1:] else []
        return PromptView(title, tuple(lines))

    def options(self) -> Sequence[Option]:
        picks = [Option(name(fighter), partial(self._pick, fighter)) for fighter in self._free()]
        if len(self._picked) > 1 and self._rest_can_split(self._picked):
            return [Option(phrase("The group is complete"), self._close), *picks]
        return picks

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK) if self._previous else ()

    def scan(self, scan: Scan) -> Flow:
        for fighter in self._free():
            if fighter.id in (scan.card.owner, scan.card.ref):
                self.services.tell(name(fighter))
                return self._pick(fighter)
        raise Refusal("not_in_group")

    def press(self, key: Control) -> Flow:
        return self.back() if key == Control.UNDO else super().press(key)

    def back(self) -> Flow:
        return self._previous or super().back()

    def _step(self, previous: Flow, groups: Split, picked: Side) -> "FormGroups":
        step = FormGroups(self.services, self._battle, self._fight)
        step._previous, step._groups, step._picked = previous, groups, picked
        return step

    def _pick(self, fighter: Fighter) -> Flow:
        step = self._step(self, self._groups, (*self._picked, fighter))
        return step if next(step._free(), None) else step._close(previous=self)

    def _close(self, previous: Flow | None = None) -> Flow:
        alone, others = self._picked[:1], self._picked[1:]
        first = self._side_of(alone[0]) < self._side_of(others[0])
        group: Group = (alone, others) if first else (others, alone)
        groups = (*self._groups, group)
        if not any(self._left(self._picked)):
            return self._fight(groups)
        return self._step(previous or self, groups, ())

    def _free(self) -> Iterator[Fighter]:
        """Only picks after which everyone can still be put in a group."""
        for side in self._left(self._picked):
            if side and self._can_add(self._picked, side[0]):
                yield from side

    def _can_add(self, picked: Side, fighter: Fighter) -> bool:
        if len(picked) > self.services.game.settings.max_side:
            return False
        if picked and self._side_of(fighter) == self._side_of(picked[0]):
            return False
        picked = (*picked, fighter)
        if len(picked) > 1 and self._rest_can_split(picked):
            return True
        return any(self._can_add(picked, side[0]) for side in self._left(picked) if side)

    def _rest_can_split(self, picked: Side) -> bool:
        return can_split(self.services.game.settings, [len(side) for side in self._left(picked)])

    def _left(self, picked: Side) -> list[Side]:
        placed = {f.id for group in self._groups for side in group for f in side}
        placed |= {fighter.id for fighter in picked}
        return [tuple(f for f in side if f.id not in placed) for side in self._battle.sides]

    def _side_of(self, fighter: Fighter) -> int:
        return next(n for n, side in enumerate(self._battle.sides) if fighter in side)
