"""A non-combat card: whether it may be used now, and using it (rules 25, 47 and 48)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terminal.referee.skills import Attempt, UsedSkill
from terminal.rules.body.conditions import DEAD, DOWN, HELPLESS, is_secret
from terminal.rules.cards import NAME_CARDS, Control, asks_for_proof
from terminal.rules.events import Event
from terminal.rules.fight.fights import Fight
from terminal.rules.game import Drug, EffectRow
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import people_of, possible_dosings
from terminal.station.flow import Flow, Option, Scan, Services, Turn
from terminal.station.flows.elsewhere import or_on_word
from terminal.station.flows.outcomes import in_public, unless_idle, until_when, what_it_did
from terminal.station.flows.own_screen import PrivatePage
from terminal.station.flows.proving import if_here
from terminal.station.flows.single_card import CardInfo
from terminal.station.pages import Menu
from terminal.station.views import Line, Mood, PromptView, SignView, View
from terminal.wording import Words, joined, phrase, phrase_in
from terminal.wording.cards import conditions
from terminal.wording.drugs import ON_WORD, health, whole_state
from terminal.wording.effects import INSIGHTS, as_given, on_card

RULES = (25, 2, 48, 45, 47, 56, 58)


class NonCombat(Flow):
    """`scans` are the skill's card, then whoever uses it and whom or what it is for."""

    def __init__(self, services: Services, scans: Sequence[Scan]) -> None:
        super().__init__(services)
        game, self._scans, self._card = services.game, scans, scans[0].card
        self._skill = game.skills[self._card.subject]
        self._label = next((it.card for it in scans[::-1] if it.card.kind == "drug"), None)
        held = next((it.card for it in scans[::-1] if it.card.kind == "weapon"), None)
        self._weapon = game.weapons[held.subject] if held else None
        self._attempts = [replace(it, weapon=self._weapon) for it in self._possible()]
        self._refusal = self._obstacle()
        self._is_use = (
            bool(self._skill.leaves_a_record or self._skill.question) and not self._refusal
        )
        waits = self._refusal and self._refusal.code == "weapon"
        self.seconds = 20 if self._is_use or waits or not self._attempts else CardInfo.seconds
        if self._is_use:
            # Enter alone uses it only where that can mean nothing else, and takes nobody's word.
            [first, *others] = self._attempts or [Attempt(self._card)]
            is_plain = first.label or (first.to and not first.confirmed and not others)
            self.selected, self.guarded = 0 if is_plain else None, True
        services.tell(self._banner[0], accepted=not self._refusal)

    def view(self) -> View:
        game, skill = self.services.game, self._skill
        does = on_card(game, game.effects[skill.effect]) if skill.effect else ""
        about = (INSIGHTS[skill.reveals] if skill.reveals else does, skill.special)
        quiet = (Line(words, "quiet") for words in (*about, *conditions(game, skill)) if words)
        title = phrase("{name}: a non-combat skill", name=skill.name)
        lines = (*map(Line, self._prompts()), *quiet)
        if self._is_use or not (self._attempts or self._refusal):
            return PromptView(title, lines)
        return SignView(*self._banner, title, lines)

    def options(self) -> Sequence[Option]:
        uses = [Option(self._words(it), partial(self._confirm, it)) for it in self._attempts]
        if self._is_use and uses:
            return [*uses, Option(phrase("Do not use it"), self.home)]
        return [Option(phrase("Done"), self.home)]

    def keys(self) -> Sequence[Control]:
        return (Control.UNDO, Control.BACK) if self._scans[1:] else (Control.BACK,)

    def rules(self) -> Sequence[int]:
        return (*RULES, 37)

    def scan(self, scan: Scan) -> Flow:
        card, game = scan.card, self.services.game
        if card == self._card:
            return NonCombat(self.services, self._scans)
        if self._takes(scan):
            return NonCombat(self.services, [*self._scans, scan])
        if card.kind == "weapon" or (card.kind == "skill" and game.skills[card.subject].combat):
            # Rule 5: played in a fight, it is a card like any other until the verdict.
            self.refuse_in_a_pause()
            line_up = self.services.summary(self.services, Fight(), None)
            return line_up.scan_all([self._scans[0], scan])
        return super().scan(scan)

    def turn(self, scan: Scan) -> Turn | None:
        return Turn(phrase("The same skill, or something new?"), self._skill.name)

    def press(self, key: Control) -> Flow:
        if key != Control.UNDO:
            return super().press(key)
        return NonCombat(self.services, self._scans[:-1]) if self._scans[1:] else self.home()

    @property
    def _banner(self) -> tuple[Words, Mood]:
        if self._refusal:
            return phrase("Not now"), "bad"
        return phrase(
            "Allowed"
        ) if self._attempts and not self._is_use else self._skill.name, "good"

    def _takes(self, scan: Scan) -> bool:
        is_label = scan.card.kind == "drug" and self._skill.reveals == "identify"
        is_in_hand = scan.card.kind == "weapon" and bool(self._skill.weapon)
        return is_label or is_in_hand or scan.card.kind in NAME_CARDS

    def _possible(self) -> Iterator[Attempt]:
        """Everything that the cards so far could mean, on others first."""
        game, card, skill = self.services.game, self._card, self._skill
        people = people_of(game, [*(scan.card for scan in self._scans[1:]), card])
        pairs = [it for it in possible_dosings(people) if card.owner in (None, it.by and it.by.id)]
        needs_user = asks_for_proof(game) or (
            game.characters and (skill.leaves_a_record or skill.trait)
        )
        if skill.reveals == "identify":
            users = [it.by for it in pairs if it.to == it.by] or ([] if needs_user else [None])
            yield from (Attempt(card, by, label=self._label) for by in users if self._label)
            return
        on_others = [
            Attempt(card, it.by, it.to, None, it.confirmed) for it in pairs if it.to != it.by
        ]
        yield from on_others
        effect = game.effects.get(skill.effect or "")
        for own in (Attempt(card, it.by) for it in pairs if it.to == it.by and not on_others):
            # Its absence must not tell of a trait.
            if (
                not effect
                or is_secret(effect.requirement)
                or self.referee.skills.may(replace(own, weapon=self._weapon)).code
                in (None, "weapon")
                or self._on_word(effect)
            ):
                yield own
        if not pairs and not needs_user and not skill.reveals:
            yield Attempt(card)

    def _on_word(self, effect: EffectRow) -> bool:
        """For their own wound. Whoever is down cannot use a skill, wherever they fell."""
        is_possible = {DOWN, DEAD, HELPLESS}.isdisjoint(effect.target)
        return (
            is_possible
            and self.services.game.takes_a_word(effect)
            and bool(self.referee.other_terminals())
        )

    def _obstacle(self) -> Refusal | None:
        """Whether another meets `target` is not told until the skill is tried."""
        if self.referee.runs.paused:
            return Refusal("paused")
        skills, owner = (
            self.referee.skills,
            self.services.game.characters.get(self._card.owner or ""),
        )
        if owner and (refusal := skills.may_begin(self._card, owner).refusal):
            return refusal
        refusals = [skills.may(it).refusal for it in self._attempts]
        if refusals and all(it and it.code != "target" for it in refusals):
            return refusals[0]
        return None

    def _prompts(self) -> Iterator[Words]:
        game, attempts = self.services.game, self._attempts
        others = [it.to for it in attempts if it.to]
        has_user = self._card.owner or any(
            it.proven for it in people_of(game, [s.card for s in self._scans])
        )
        if self._refusal:
            yield self.services.explained(self._refusal)
            yield from [phrase("Show the weapon, if you hold one.")] * (
                self._refusal.code == "weapon"
            )
        elif not attempts and not has_user and game.characters:
            by_card = phrase("Whoever uses it: show your private card.")
            yield by_card if asks_for_proof(game) else phrase("Whoever uses it: show your badge.")
        elif self._skill.reveals == "identify":
            yield from () if self._label else [phrase("Show the label.")]
        elif self._is_use:
            yield from () if others else [phrase("Show the badge of whoever it is for.")]
        elif others:
            yield phrase("It may be used now: {name} is not in a fight.", name=others[0].name)
        else:
            yield phrase("It may be used now. To check on someone, show their badge.")

    def _words(self, attempt: Attempt) -> Words:
        skill = self._skill.name
        words: Words = joined((attempt.by.name, skill), ": ") if attempt.by else skill
        if attempt.label:
            drug = self.services.game.seems(self.services.game.drugs[attempt.label.subject])
            return joined((words, drug.name), " → ")
        if not attempt.to:
            return phrase("{skill}, on themselves", skill=words) if self._skill.effect else words
        if attempt.confirmed:
            return phrase(
                "{skill} → {name}, who is here and does not resist",
                skill=words,
                name=attempt.to.name,
            )
        return joined((words, attempt.to.name), " → ")

    def _confirm(self, attempt: Attempt) -> Flow:
        def use() -> Flow:
            return unless_idle(self, row, attempt.to or attempt.by, partial(self._use, attempt))

        row, words = self.services.game.effects.get(self._skill.effect or ""), self._words(attempt)
        taker = None if attempt.confirmed else attempt.to
        return if_here(self, attempt.by, words, partial(if_here, self, taker, words, use))

    def _use(self, attempt: Attempt) -> Flow:
        def answer(yes: bool) -> Flow:
            return or_on_word(self, partial(self._record, replace(attempt, answer=yes)))

        if not self._skill.question:
            return answer(True)
        answers = [
            Option(phrase("Yes"), partial(answer, True)),
            Option(phrase("No"), partial(answer, False)),
        ]
        return Menu(self, self._skill.question, answers, rules=(4,)).with_no_default()

    def _record(self, attempt: Attempt, on_word: bool) -> Flow:
        before = in_public(self.referee, (attempt.to or attempt.by) if self._skill.effect else None)
        used = self.referee.skills.use(attempt, on_word=on_word)
        self.services.tell(phrase("Use recorded") if used.event else phrase("Allowed"))
        if used.reveals is None:
            return SkillUsed(
                self.services, self._skill.name, used, what_it_did(self.services, before)
            )
        if isinstance(used.reveals, Drug):
            title = phrase("It really is: {drug}", drug=used.reveals.name)
            page = PrivatePage(self.home(), title, [])
        else:
            lines = [*map(Line, (health(used.reveals), *whole_state(used.reveals)))]
            page = PrivatePage(self.home(), used.reveals.character.name, lines)
        page.guarded = True
        return page


class SkillUsed(CardInfo):
    shows_camera = False
    guarded = True

    def __init__(
        self, services: Services, skill: str, used: UsedSkill, outcome: Sequence[Words]
    ) -> None:
        super().__init__(services)
        self._skill, self._use = skill, used.event
        effect = used.event and used.event.effect
        self._until = (
            [*until_when(self.referee, services.game.effects[effect.id])] if effect else []
        )
        self._outcome = [Line(joined(outcome, " "), "warning")] if outcome else []

    def view(self) -> View:
        game, use, lines = self.services.game, self._use, []
        if use and use.provided:
            lines.append(Line(ON_WORD, "warning"))
        elif use and use.effect and use.to:
            who, row = game.characters[use.to].name, game.effects[use.effect.id]
            given = phrase("{name}: {effect}.", name=who, effect=as_given(game, row))
            lines.append(Line(joined((given, *self._until), " ")))
        return SignView(phrase_in("status", "Used"), "good", self._skill, (*self._outcome, *lines))

    def rules(self) -> Sequence[int]:
        return RULES

    def reports(self) -> Sequence[Event]:
        return [self._use] if self._use else []
