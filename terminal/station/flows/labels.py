"""A drug label: its status, and using a dose (rules 31-33)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from terminal.referee.drugs import UsedLabel
from terminal.rules.cards import NAME_CARDS, Card, Control, asks_for_proof
from terminal.rules.drugs import Status
from terminal.rules.events import Event
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Drug
from terminal.rules.permissions import Taking
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import Dosing, people_of, possible_dosings
from terminal.station.flow import Flow, Option, Scan, Services, Turn
from terminal.station.flows.elsewhere import or_on_word
from terminal.station.flows.outcomes import in_public, unless_idle, what_it_did
from terminal.station.flows.proving import if_here
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import Menu, Page
from terminal.station.views import Line, Mood, PromptView, SignView, View
from terminal.wording import Words, counted, joined, phrase, phrase_in
from terminal.wording.drugs import ON_WORD, STATUSES, UNCONFIRMED, label_lines, label_title
from terminal.wording.refusals import user_error
from terminal.wording.runs import NO_PLAY


class BadCode(Flow):
    """A code that is no card in play."""

    seconds = 8

    def __init__(self, services: Services, refusal: Refusal) -> None:
        super().__init__(services)
        status = STATUSES.get(cast(Status, refusal.code), STATUSES["not_a_drug"])
        why = user_error(refusal).message
        self._view = SignView(status, "bad", status, (Line(why),))
        services.tell(phrase("Refused"), accepted=False)

    def view(self) -> View:
        return self._view

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.home)]

    def rules(self) -> Sequence[int]:
        return (5, 32)

    def scan_failed(self, refusal: Refusal) -> Flow:
        return BadCode(self.services, refusal)


class CheckLabel(Page):
    """`parent` is home, or the `fight` in which the label was shown. `scans` name people."""

    seconds = 20
    shows_camera = True

    def __init__(
        self,
        parent: Flow,
        printed: Card,
        fight: Fight | None = None,
        scans: Sequence[Scan] = (),
        *,
        swapped: bool = False,
    ) -> None:
        super().__init__(parent)
        self.takes_badges = True
        self._printed, self._fight, self._scans = printed, fight, scans
        self._swapped = swapped  # it took the place of one that looks the same
        self._label = self.referee.drugs.check(printed)
        self._usable = self._label.drug if self._label.status == "valid" else None
        self._people = people_of(self.services.game, [scan.card for scan in scans])
        # Enter alone takes a dose only where it can mean nothing else.
        plain = len(self._people) == 1 and all(it.card.kind in NAME_CARDS for it in scans)
        if scans and not (plain and self._people[0].proven and not swapped):
            self.selected, self.guarded = None, True

    def announced(self) -> Flow:
        self.services.tell(label_title(self._label), accepted=bool(self._usable))
        return self

    def view(self) -> View:
        label = self._label
        in_doubt = self.referee.drugs.expiry_is_in_doubt(label)
        doubt = [Line(UNCONFIRMED, "warning")] if in_doubt else []
        about = (Line(words, "quiet") for words in label_lines(label))
        swapped = [Line(phrase("This is not the label that was shown before."), "warning")]
        lines = (*(swapped if self._swapped else ()), *self._prompts(), *doubt, *about)
        if self._people:
            return PromptView(label_title(label), lines)
        mood: Mood = "good" if self._usable else "bad"
        return SignView(STATUSES[label.status], mood, label_title(label), lines)

    def options(self) -> Sequence[Option]:
        game, drug, done = self.services.game, self._usable, Option(phrase("Done"), self.back)
        if not drug or self.referee.runs.paused:
            return [done]
        if not game.characters:
            return [Option(phrase("Use one dose"), partial(self._use, Dosing()))]
        if not self._people and not asks_for_proof(game):
            # Not first: an idle Enter must not waste a dose.
            return [
                done,
                Option(phrase("Use one dose with no badge"), partial(self._use, Dosing())),
            ]
        doses = [
            Option(_dose_words(drug, it), partial(self._if_both_here, drug, it))
            for it in possible_dosings(self._people)
        ]
        if doses and self.guarded:
            no_drug = partial(self.parent.scan_all, self._scans)
            doses.append(Option(phrase("No drug: these cards are for a fight"), no_drug))
        return doses or [done]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK) if self._scans else (Control.BACK,)

    def details(self) -> Sequence[Line]:
        return [Line(words) for words in label_lines(self._label)]

    def rules(self) -> Sequence[int]:
        return (
            31,
            32,
            33,
            25,
            34,
            35,
            37,
            45,
            56,
            57,
            58,
            59,
        )

    def scan(self, scan: Scan) -> Flow:
        if scan.printed == self._printed:
            return CheckLabel(self.parent, self._printed, self._fight, self._scans).announced()
        if self._usable and self.referee.drugs.check(scan.printed).drug == self._usable:
            return CheckLabel(self.parent, scan.printed, self._fight, swapped=True).announced()
        if not self._usable or not self._names_someone(scan):
            # With proof, the cards so far may have been the start of the next group's fight.
            is_fighters = scan.card.kind in ("skill", "weapon") and asks_for_proof(
                self.services.game
            )
            return self.parent.scan_all([*self._scans, scan] if is_fighters else [scan])
        self.refuse_in_a_pause()
        character = self.services.game.characters[scan.card.owner or ""]
        # This may be the giver, whom `target` does not bind.
        anyone = replace(self._usable, target=())
        if refusal := self.referee.people.may(character, Taking(anyone), self._fight).refusal:
            # Or Enter would give the dose to whoever was shown before.
            self.services.refuse(refusal)
            done = [Option(phrase("Done"), lambda: self.parent)]
            page = Menu(self.parent, self.services.explained(refusal), done).with_no_default()
            page.seconds = CardInfo.seconds
            return page
        self.services.tell(character.name)
        return CheckLabel(
            self.parent, self._printed, self._fight, [*self._scans, scan], swapped=self._swapped
        )

    def turn(self, scan: Scan) -> Turn | None:
        if self._usable and (self._names_someone(scan) or self._scans) and scan.card.kind != "drug":
            return Turn(phrase("The same drug, or something new?"), self._usable.name)
        return super().turn(scan)

    def scan_failed(self, refusal: Refusal) -> Flow:
        if self._scans:
            raise refusal
        return self.parent.scan_failed(refusal)

    def press(self, key: Control) -> Flow:
        if key != Control.UNDO:
            return super().press(key)
        if not self._scans:
            return self.back()
        return CheckLabel(self.parent, self._printed, self._fight, self._scans[:-1])

    def _names_someone(self, scan: Scan) -> bool:
        """Where a badge is proof, a skill card is the start of a fight."""
        card = scan.card
        return card.kind in NAME_CARDS or (bool(card.owner) and asks_for_proof(self.services.game))

    def _if_both_here(self, drug: Drug, dosing: Dosing) -> Flow:
        def use() -> Flow:
            return unless_idle(self, drug, dosing.to, partial(self._warn_or_use, drug, dosing))

        words, taker = _dose_words(drug, dosing), None if dosing.confirmed else dosing.to
        return if_here(self, dosing.by, words, partial(if_here, self, taker, words, use))

    def _use(self, dosing: Dosing) -> Flow:
        return or_on_word(self, partial(self._give, dosing))

    def _give(self, dosing: Dosing, on_word: bool) -> Flow:
        before = in_public(self.referee, dosing.to)
        used = self.referee.drugs.use(self._printed, dosing, self._fight, on_word=on_word)
        if not used.dose:
            return CheckLabel(self.parent, self._printed, self._fight).announced()
        self.services.tell(phrase("Dose recorded"))
        self.services.presence.change_the_odds()
        return DoseGiven(self.parent, used, dosing, what_it_did(self.services, before))

    def _warn_or_use(self, drug: Drug, dosing: Dosing) -> Flow:
        """What someone has taken is their secret, so only one who doses themselves is warned."""
        who = dosing.to
        if not who or who != dosing.by or not self.referee.drugs.looks_like_an_overdose(drug, who):
            return self._use(dosing)
        warning = phrase("{name}: for you, one more would be an overdose.", name=who.name)
        answers = [
            Option(phrase("Take it all the same"), partial(self._use, dosing)),
            Option(phrase("Do not take it"), self.back),
        ]
        page = Menu(self, warning, answers).with_no_default()
        page.seconds, page.takes_badges = CardInfo.seconds, False
        return page

    def _prompts(self) -> Iterator[Line]:
        drug, game = self._usable, self.services.game
        if drug and self.referee.runs.paused:
            yield Line(NO_PLAY, "warning")
            return
        if not drug or not game.characters:
            return
        if not self._people and self._fight and not drug.in_combat:
            yield Line(phrase("Not for those in the fight, until it is over."), "warning")
        elif not self._people:
            by_card = phrase("To take it, show your private card. To give it, their badge too.")
            by_badge = phrase("To use it, show the badge of who gets it.")
            yield Line(by_card if asks_for_proof(game) else by_badge)
        elif not any(person.proven for person in self._people):
            words = phrase("{name}: a badge only names.", name=self._people[-1].character.name)
            yield Line(words, "warning")
            yield Line(phrase("Whoever takes or gives it: show your private card."))
        elif len(self._people) == 1:
            yield Line(phrase("If it passes between two people, show the other's card too."))


class DoseGiven(Page):
    seconds = 8
    guarded = True

    def __init__(
        self, parent: Flow, used: UsedLabel, dosing: Dosing, outcome: Sequence[Words]
    ) -> None:
        super().__init__(parent)
        self._outcome = outcome
        self._used, self._dosing = used, dosing

    def view(self) -> View:
        label = self._used.label
        assert label.drug
        left = counted("{n} dose left", "{n} doses left", (label.doses_left or 1) - 1)
        lines = [Line(label.drug.text)] if label.drug.text else []
        if self._used.dose and self._used.dose.provided:
            lines = [Line(ON_WORD, "warning")]
        lines.append(Line(left, "quiet"))
        title = phrase("{drug}: Used", drug=label.drug.name)
        if to := self._dosing.to:
            lines.insert(0, Line(phrase("For: {name}", name=to.name)))
        lines[1:1] = [Line(joined(self._outcome, " "), "warning")] if self._outcome else []
        if to and self._used.overdose:
            lines[0] = Line(phrase("{name}: this is an overdose.", name=to.name), "bad")
            return SignView(phrase("Overdose"), "bad", title, tuple(lines))
        return SignView(phrase_in("status", "Used"), "good", title, tuple(lines))

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.back)]

    def rules(self) -> Sequence[int]:
        return (33, 34, 35)

    def scan_failed(self, refusal: Refusal) -> Flow:
        return self.parent.scan_failed(refusal)

    def reports(self) -> Sequence[Event]:
        return [self._used.dose] if self._used.dose else []

    def withdraw(self) -> Flow:
        return self.parent


def _dose_words(drug: Drug, dosing: Dosing) -> Words:
    assert dosing.to
    assert dosing.by
    facts = {"drug": drug.name, "taker": dosing.to.name}
    if dosing.by == dosing.to:
        return phrase("{taker} takes {drug}", **facts)
    facts["giver"] = dosing.by.name
    if dosing.confirmed:
        return phrase("{giver} gives {drug} to {taker}, who is here and does not resist", **facts)
    return phrase("{giver} gives {drug} to {taker}", **facts)
