"""`fight`: one round, or the splits of a mass battle."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import Session
from terminal.rules.cards import Card
from terminal.rules.fight.battles import Battle
from terminal.rules.fight.fighters import Fighter, Side
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.fight.rounds import Verdict
from terminal.rules.records import verdict_data
from terminal.rules.refusal import Refusal
from terminal.wording import UserError, Words, joined, phrase, verdicts
from terminal.wording.drugs import UNCONFIRMED
from terminal.wording.refusals import user_error

LONGEST_NAME = 12  # words


@subcommand(
    phrase(
        "Resolve one round. The first side attacks. "
        "With “-”, answer each line-up on standard input."
    ),
    json=True,
    at=True,
)
@click.argument("words", nargs=-1, required=True, metavar="CARD… vs CARD…")
@option("--record", is_flag=True, help=phrase("Journal the round and deal its damage."))
@option("--hit", metavar="BADGE", help=phrase("Who takes the damage. Default: the first loser."))
@option("--no", metavar="SKILL", multiple=True, help=phrase("Answer no to this skill's question."))
def command(
    session: Session, words: Sequence[str], record: bool, hit: str | None, no: Sequence[str]
) -> None:
    fight = Fight(session, record, hit, frozenset(_skill_id(session, text) for text in no))
    if list(words) != ["-"]:
        fight.answer(_split(words[0]) if len(words) == 1 else words)
        return
    for line in sys.stdin:
        try:
            session.journal.refresh()
            fight.answer(_split(line.lstrip("\ufeff")))
        except (Refusal, UserError) as error:
            session.refuse(user_error(error))


@dataclass
class Fight:
    session: Session
    record: bool
    hit: str | None
    denied: frozenset[str]

    def answer(self, words: Sequence[str]) -> None:
        session, referee = self.session, self.session.referee
        printed = [list(_cards(session, side)) for side in _sides(words)]
        lineup = written_lineup(referee.game, [list(map(referee.accept, side)) for side in printed])
        ruling = referee.rule_on([tuple(map(self._answered, side)) for side in lineup.sides])
        if isinstance(ruling, Battle):
            shown = {referee.accept(card).ref: card.ref for side in printed for card in side}
            self._must_split(ruling, shown)
            return
        facts, lines = verdict_data(ruling), _told(session, ruling)
        if self.record:
            hit = character_named(session, self.hit) if self.hit else None
            event = referee.record_round(ruling, hit)
            facts["event"] = event.id
            lines.append(phrase("Recorded as {id}.", id=event.id))
        session.answer(facts, *lines)

    def _answered(self, fighter: Fighter) -> Fighter:
        return replace(fighter, answer=not (fighter.skill and fighter.skill.id in self.denied))

    def _must_split(self, battle: Battle, shown: dict[str, str]) -> None:
        chooser = "master" if battle.chooser is None else f"side_{battle.chooser + 1}"
        splits = [
            [" vs ".join(_written(side, shown) for side in group) for group in split]
            for split in battle.splits
        ]
        self.session.answer(
            {"result": "must_split", "chooser": chooser, "splits": splits},
            phrase("A mass battle: split it into duels and surrounds."),
            verdicts.chooser(battle),
            *(f"  {'  |  '.join(split)}" for split in splits),
        )


def _told(session: Session, verdict: Verdict) -> list[Words]:
    game = session.referee.game
    scores = [score for side in verdict.sides for score in side.scores]
    lines = [
        joined((verdicts.headline(verdict), verdicts.arithmetic(verdict)), ": "),
        *(verdicts.score_line(game, score) for score in scores),
        *verdicts.specials(verdict),
    ]
    if verdict.damage is not None:
        lines.append(phrase("Damage: {damage}", damage=verdict.damage))
    if verdict.may_shoot:
        lines.append(phrase("May shoot: {names}", names=verdicts.names(verdict.may_shoot)))
    if any(session.referee.rests_on_unconfirmed_clock(score.fighter) for score in scores):
        lines.append(UNCONFIRMED)
    return lines


def _skill_id(session: Session, text: str) -> str:
    card = session.referee.stands_for(card_named(session, text, bare=True))
    if card.kind != "skill":
        raise Refusal("not_a_skill", ref=text)
    return card.subject


def _split(line: str) -> list[str]:
    """Quotes count only round a whole word: names have apostrophes."""
    words = re.findall(r"""'.*?'(?!\S)|".*?"(?!\S)|\S+""", line)
    return [word[1:-1] if re.fullmatch(r"""(['"]).*\1""", word) else word for word in words]


def _sides(words: Sequence[str]) -> list[list[str]]:
    sides: list[list[str]] = [[]]
    for word in words:
        if word.lower() == "vs":
            sides.append([])
        else:
            sides[-1].append(word)
    if len(sides) < 2 or not all(sides):
        raise Refusal("no_opponent")
    return sides


def _cards(session: Session, words: Sequence[str]) -> Iterator[Card]:
    """A name with spaces, or a code in its groups of four, needs no quotes: the longest wins."""
    while words:
        for length in range(min(len(words), LONGEST_NAME), 0, -1):
            try:
                yield card_named(session, " ".join(words[:length]), bare=True)
                break
            except Refusal as refusal:
                if length == 1 or "ref" not in refusal.facts:
                    raise
        words = words[length:]


def _written(side: Side, shown: dict[str, str]) -> str:
    """The cards that line this side up again."""
    if any(not fighter.character for fighter in side):
        # Or a fighter with no card would take the anonymous one's.
        side = tuple(sorted(side, key=lambda fighter: not fighter.skill))
    refs = (ref for f in side for ref in (f.badge_ref, f.skill_ref, f.weapon_ref) if ref)
    return " ".join(f'"{shown[ref]}"' if " " in shown[ref] else shown[ref] for ref in refs)
