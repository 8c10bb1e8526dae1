"""Fighters scan in. Until the verdict, nothing here tells one skill card from another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from terminal.rules.cards import NAME_CARDS, Control, only_names, proves
from terminal.rules.fight.battles import is_mass_battle
from terminal.rules.fight.draft import Draft
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.permissions import Aiming, Fighting
from terminal.rules.refusal import Refusal
from terminal.station.flow import Flow, Option, Scan, Services, Turn
from terminal.station.flows import lineup_changes as changes
from terminal.station.flows import lineup_lines as lines
from terminal.station.flows import rounds, shooting
from terminal.station.flows.committed import BY_AGREEMENT, SAME_FIGHT
from terminal.station.flows.labels import CheckLabel
from terminal.station.flows.own_screen import own_screen
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import Menu
from terminal.station.views import Line, LineupView, PromptView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.lineups import described, sentence
from terminal.wording.runs import NO_PLAY
from terminal.wording.verdicts import name, names, receipt


def line_up(services: Services, fight: Fight) -> Flow:
    return LineUpStep(services, Progress(Draft(services.game, fight)))


def summary_of(services: Services, fight: Fight, before: Flow | None) -> Flow:
    """For a fight whose sides, if it has any, are already known."""
    draft = Draft(services.game, fight, sides_stated=fight.goes_on)
    return LineUpStep(services, Progress(draft, before), summary=fight.goes_on)


def _is_only_a_person(draft: Draft) -> bool:
    """One character with no weapon, who may have come only to see their own screen."""
    fighters = draft.lineup.fighters
    is_alone = len(fighters) + len(draft.named) == 1 and not draft.loose
    return is_alone and all(it.character and not it.weapon for it in fighters)


@dataclass(frozen=True)
class Progress:
    draft: Draft
    before: Flow | None = None  # the verdict or the shot that this line-up came from
    previous: Flow | None = None  # for Undo
    scans: tuple[Scan, ...] = ()
    just_shown: str | None = None  # whose name card was the latest proof


class LineUpStep(Flow):
    """Enter commits a plain duel. Anything more gets a `summary` first, or an open question."""

    def __init__(self, services: Services, progress: Progress, *, summary: bool = False) -> None:
        super().__init__(services)
        self._progress, self._draft, self._fight = progress, progress.draft, progress.draft.fight
        self._question = changes.open_question(self._draft, [it.card for it in progress.scans])
        self._is_correcting = summary
        self._is_summary = self._fight.goes_on and (summary or self._question is not None)
        self.guarded = self._is_summary or (not self._needs_summary and not self._draft.is_plain)
        self.shows_camera = not summary or bool(self._missing)
        self.selected = 0 if self._has_default else None

    @property
    def patience(self) -> float:
        """A lone fighter clears in half the time, so that the next person does not join them."""
        sides = min(2, len(self._draft.lineup.sides))
        return sides * self.services.game.settings.fight_timeout or CardInfo.seconds

    def view(self) -> View:
        draft, missing = self._draft, self._missing
        awaited, others = lines.awaited(missing), tuple(lines.bystanders(draft))
        if self._question:
            return PromptView(self._question.title, (self._preview(), *others, *awaited))
        if self._is_summary:
            unnamed = lines.unnamed(draft.lineup, (it.card for it in self._progress.scans))
            title = phrase("Cards again, please") if missing else phrase("Is this right?")
            return PromptView(title, (Line(sentence(draft.lineup)), *unnamed, *others, *awaited))
        if not draft.lineup.fighters:
            named = joined(who.name for who in draft.named)
            return PromptView(
                named if draft.named else phrase("Whose is it?"), (lines.hint(draft),)
            )
        heading: Words = phrase("Round {n}", n=self._fight.rounds + 1)
        if not self._fight.rounds and _is_only_a_person(draft):
            who = name(draft.lineup.fighters[0])
            if self.referee.runs.paused:
                return PromptView(who, (Line(NO_PLAY, "warning"),))
            heading = who if self._has_shown_name_card else heading
        sides = lines.sides(draft.lineup, missing)
        return LineupView(heading, sides, (*others, *(awaited or [lines.hint(draft)])))

    def options(self) -> Sequence[Option]:
        draft, fight = self._draft, self._fight
        if self._question:
            options = [*map(self._answer, self._question.answers)]
            options += self._changing(changes.attacks(draft))
            if draft.asks_who_is_alone and not draft.loose:
                allies = partial(changes.allies_of_first, self, draft, self._sides_are_known)
                options.append(Option(phrase("Several against several"), allies))
        elif not fight.goes_on:
            options = [*self._shots(), *self._own_screen(), *self._changing(changes.attacks(draft))]
        else:
            options = [*self._own_screen(), self._go_on(), *self._shots()]
            options += self._changing(changes.moves(draft) if self._is_summary else ())
            options += self._changing(changes.attacks(draft))
            options += self._changing(changes.on_a_word(draft, self._missing))
            options += self._swap()
            options.append(Option(phrase("More…"), self._more))
        if fight.rounds:
            options.append(Option(BY_AGREEMENT, self.home))
        return options

    def keys(self) -> Sequence[Control]:
        side = [Control.SIDE] if len(self._draft.lineup.fighters) > 1 else []
        return (*side, Control.UNDO, Control.BACK)

    def rules(self) -> Sequence[int]:
        return (2, 3, 5, 10, 49, 11, 17, 26, 27, 37, 62, 40, 46, 47)

    def details(self) -> Sequence[Line]:
        return [Line(sentence(self._draft.lineup))] if self._fight.goes_on else []

    def scan(self, scan: Scan) -> Flow:
        card = scan.card
        if card.kind == "drug":
            if not self._fight.goes_on:
                return self.home().scan(scan)
            return CheckLabel(self, scan.printed, self._fight).announced()
        if card.kind == "blank":
            raise Refusal("unassigned")
        draft = self._draft.add(card)
        if not _is_only_a_person(draft):
            self.refuse_in_a_pause()
        if self._fight.rounds and len(draft.lineup.fighters) > len(self._draft.lineup.fighters):
            return self._ask_about_stranger([scan])
        return self._take(scan, draft)

    def turn(self, scan: Scan) -> Turn | None:
        if scan.card.kind == "drug" and not self._fight.goes_on:
            return None
        here = [described(self._draft.lineup.fighters), *(who.name for who in self._draft.named)]
        return Turn(SAME_FIGHT, joined(here if self._draft.lineup.fighters else here[1:]))

    def press(self, key: Control) -> Flow:
        lineup = self._draft.lineup
        if key == Control.UNDO:
            return self._progress.previous or self.back()
        swaps = any(it.key for it in self._swap())
        if (
            key == Control.SIDE
            and not swaps
            and lineup.last is not None
            and len(lineup.fighters) > 1
        ):
            moved = self._draft.with_sides(lineup.move_on(lineup.last))
            return self._changed(moved, summary=self._is_summary and not self._question)
        if key == Control.CONFIRM and self.selected is None and not self._fight.goes_on:
            self.refuse_in_a_pause()
            raise Refusal("no_opponent" if lineup.fighters else "needs_proof")
        return super().press(key)

    def back(self) -> Flow:
        return self._progress.before or self.home()

    def give_way(self, scans: Sequence[Scan]) -> Flow:
        before = self._progress.before
        return before.give_way(scans) if before else super().give_way(scans)

    @property
    def _needs_summary(self) -> bool:
        """A mass battle has a page of its own that names every pairing."""
        draft = self._draft
        is_battle = is_mass_battle(draft.lineup.sides) and not (draft.guessed or draft.named)
        return not (self._is_summary or draft.is_plain or is_battle)

    @property
    def _has_default(self) -> bool:
        """Not where Enter might show a secret unasked, or pick between a shot and a melee."""
        if self._question:
            return False
        if self._fight.goes_on:
            return self._is_summary or all(it.skill for it, _ in self._draft.possible_shots())
        fighters = self._draft.lineup.fighters
        return any(self._shots()) or (len(fighters) == 1 and self._has_shown_name_card)

    @property
    def _has_shown_name_card(self) -> bool:
        cards = (it.card for it in self._progress.scans if proves(self.services.game, it.card))
        kinds = {card.kind for card in cards}
        return bool(kinds) and kinds <= set(NAME_CARDS)

    @property
    def _missing(self) -> list[Fighter]:
        return (
            self.services.presence.missing_from(self._draft.lineup) if self._fight.goes_on else []
        )

    def _preview(self) -> Line:
        """What the marked answer makes of the line-up."""
        answers = self._question.answers if self._question else ()
        draft = self._draft
        if self.selected is not None and self.selected < len(answers):
            draft = answers[self.selected].draft
        if draft.asks_who_is_alone:
            return Line(described(draft.lineup.fighters))
        return Line(sentence(draft.lineup))

    def _answer(self, change: changes.Change) -> Option:
        """Enter follows a preview, so it may commit. A touch has had none.

        Those who have begun to put a line-up right may have more to change.
        """
        draft, show = change.draft, self._show(change.draft)
        is_open = draft.has_question or draft.guessed or draft.named or any(draft.possible_shots())
        if self._is_correcting or is_open or self.services.presence.missing_from(draft.lineup):
            return Option(change.label, show)
        return Option(change.label, partial(self._commit, draft.fight), on_touch=show)

    def _sides_are_known(self, draft: Draft) -> Flow:
        """A mass battle's own page names every pairing."""
        is_plain = is_mass_battle(draft.lineup.sides) and not (
            draft.guessed or draft.named or self._missing
        )
        return self._commit(draft.fight) if is_plain else self._show(draft)()

    def _swap(self) -> list[Option]:
        """Rule 46. In a duel this is what the key for the other side does."""
        if (attacker := self._draft.attacker) is None:
            return []
        label = phrase("Swap: {names} attacks", names=names(self._draft.lineup.sides[1 - attacker]))

        def swap() -> Flow:
            self.services.presence.change_the_odds()
            swapped = replace(self._draft, swapped=not self._draft.swapped)
            return self._changed(swapped, summary=self._is_summary)

        is_duel = len(self._draft.lineup.fighters) == 2
        return [Option(label, swap, Control.SIDE if is_duel else None)]

    def _go_on(self) -> Option:
        lineup = self._draft.lineup
        if self._needs_summary:
            return Option(phrase("Fight: check the line-up"), self._show(self._draft))
        label: Words = phrase("Fight!")
        if passive := next((it for it in lineup.fighters if it.passive), None):
            label = phrase("Attack: {name} is here and does not resist", name=name(passive))
        elif (attacker := self._draft.attacker) is not None:
            first, second = (names(lineup.sides[it]) for it in (attacker, 1 - attacker))
            label = phrase("Fight: {first} attacks {second}", first=first, second=second)
        elif not self._is_summary and self._draft.is_plain:
            first, second = map(name, lineup.fighters)
            label = phrase("Fight: {first} against {second}", first=first, second=second)
        return Option(label, partial(self._commit, self._fight))

    def _commit(self, fight: Fight) -> Flow:
        attacker = replace(self._draft, fight=fight).attacker
        return rounds.begin(
            self.services, fight if attacker is None else replace(fight, attacker=attacker)
        )

    def _shots(self) -> Iterator[Option]:
        for shooter, target in self._draft.possible_shots():
            yield shooting.option(self, shooter, target)

    def _own_screen(self) -> Iterator[Option]:
        """Between rounds too, a name card and Enter shows health and starts no round."""
        progress, lineup = self._progress, self._draft.lineup
        asks = self._fight.rounds and len(progress.scans) == 1 and self._has_shown_name_card
        if lineup.last is None or self._is_summary or not (asks or len(lineup.fighters) == 1):
            return
        if who := lineup.fighters[lineup.last].character:
            yield own_screen(self, who, self.back(), just_shown=progress.just_shown == who.id)

    def _more(self) -> Flow:
        def interrupt(fight: Fight) -> Flow:
            if self._needs_summary:
                return self._show(replace(self._draft, fight=fight))()
            return self._commit(fight)

        options = [
            *changes.interruptions(self._fight, interrupt),
            *changes.defence(self, self._draft, lambda draft: self._show(draft)()),
            *self._changing(changes.rare(self._draft)),
        ]
        return Menu(self, phrase("What else?"), options)

    def _changing(self, possible: Iterator[changes.Change] | tuple[()]) -> Iterator[Option]:
        return (Option(change.label, self._show(change.draft)) for change in possible)

    def _show(self, draft: Draft) -> partial[Flow]:
        return partial(self._changed, draft, summary=True)

    def _changed(self, draft: Draft, *, summary: bool) -> Flow:
        progress = replace(self._progress, draft=draft, previous=self)
        return LineUpStep(self.services, progress, summary=summary)

    def _take(self, scan: Scan, draft: Draft) -> Flow:
        game, card = self.services.game, scan.card
        holder = None if only_names(game, card) else draft.lineup.owner_of(card)
        if holder is not None:
            if shot := self._admit(draft, draft.lineup.fighters[holder]):
                return shot
            self.services.tell(receipt(draft.lineup.fighters[holder], card))
        elif card.owner:
            self.services.tell(phrase("{name}: badge", name=game.characters[card.owner].name))
        old = self._progress
        previous = self if old.scans or old.before else None
        latest = card.owner if card.kind in NAME_CARDS else None
        just_shown = old.just_shown if only_names(game, card) else latest
        progress = Progress(draft, old.before, previous, (*old.scans, scan), just_shown)
        # Undo comes back here, and whoever presses it may be the opponent.
        self._progress = replace(old, just_shown=None)
        # A passer-by, or the same skill card again, must not take the summary away.
        is_same = draft.lineup.fighters == self._draft.lineup.fighters and not draft.loose
        keeps = only_names(game, card) or (is_same and bool(card.owner) and card.kind == "skill")
        summary = self._is_summary and not self._question and keeps
        return LineUpStep(self.services, progress, summary=summary)

    def _admit(self, draft: Draft, fighter: Fighter) -> Flow | None:
        """Refuses whoever cannot fight, unless they may have come to shoot or to be shot."""
        people, who = self.referee.people, fighter.character
        refusal = people.may(fighter, Fighting()).refusal
        if not refusal or (len(draft.lineup.fighters) == 1 and people.may(fighter, Aiming())):
            return None
        for shooter, target in draft.possible_shots():
            if target == who:
                return shooting.option(self, shooter, target).then()
        if who and refusal.code in ("dead", "incapacitated"):
            self.referee.news.tell(who, of_feelings=False)
        raise refusal

    def _ask_about_stranger(self, scans: Sequence[Scan]) -> Flow:
        """A card from outside the fight may start a new one, join this one or replace a card."""
        lineup, first = self._draft.lineup, scans[0]

        def take(draft: Draft) -> Flow:
            return self._take(first, draft).scan_all(scans[1:])

        def more(scan: Scan) -> Flow:
            return self._ask_about_stranger([*scans, scan])

        options = [
            Option(phrase("A new fight"), partial(self.give_way, [*self._progress.scans, *scans])),
            Option(phrase("Someone joins this fight"), partial(take, self._draft.add(first.card))),
        ]
        if not first.card.owner and lineup.last is not None:
            words = phrase("{name} changes to this card", name=name(lineup.fighters[lineup.last]))
            options.insert(
                0, Option(words, partial(take, self._draft.hand(first.card, lineup.last)))
            )
        title = phrase("This card was not in the fight")
        return Menu(self, title, options, on_scan=more).with_no_default()
