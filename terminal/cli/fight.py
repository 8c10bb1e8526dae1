"""`fight`: one round, or the splits of a mass battle."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from terminal.cli.arguments import card_named, character_named
from terminal.cli.command import option, subcommand
from terminal.cli.session import OutputError, Session
from terminal.rules.cards import Card
from terminal.rules.fight.battles import Battle
from terminal.rules.fight.fighters import Side
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import written_lineup
from terminal.rules.fight.records import id_of
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.seen import SeenVerdict, Viewer
from terminal.wording import UserError, Words, joined, phrase, verdicts
from terminal.wording.drugs import UNCONFIRMED
from terminal.wording.events import describe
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
@option(
    "--act",
    metavar="ACTION",
    help=phrase("With --record: one of the card's actions, or mercy, in place of damage."),
)
@option("--no", metavar="SKILL", multiple=True, help=phrase("Answer no to this skill's question."))
def command(
    session: Session,
    words: Sequence[str],
    record: bool,
    hit: str | None,
    act: str | None,
    no: Sequence[str],
) -> None:
    if act is not None and not record:
        raise session.wrong_usage(phrase("--act needs --record."))
    request = Request(session, record, hit, act, frozenset(_skill_id(session, it) for it in no))
    if list(words) != ["-"]:
        request.answer(_split(words[0]) if len(words) == 1 else words)
        return
    for number, line in enumerate(_input_lines(), 1):
        try:
            session.referee.refresh()
            request.answer(_split(line.lstrip("\ufeff")))
        except OutputError:
            raise
        except (Refusal, UserError) as error:
            session.refuse(user_error(error))
        if session.output_failed:
            raise UserError("output", phrase("Nothing after line {n} was read.", n=number))


@dataclass
class Request:
    session: Session
    record: bool
    hit: str | None
    act: str | None
    denied: frozenset[str]  # the skills whose question is answered with no

    def answer(self, words: Sequence[str]) -> None:
        session, referee = self.session, self.session.referee
        printed = [list(_cards(session, side)) for side in _sides(words)]
        cards = [list(map(referee.cards.accept, side)) for side in printed]
        if self.record:
            referee.runs.require_play()
        contest = referee.fights.begin(Fight(written_lineup(referee.game, cards), attacker=0))
        if isinstance(contest, Battle):
            shown = {referee.cards.accept(it).ref: it.ref for side in printed for it in side}
            self._must_split(contest, shown)
            return
        while (asker := contest.asker) and asker.skill:
            contest = contest.answer(asker.skill.id not in self.denied)
        if not self.record:
            verdict = referee.fights.judge(contest, Viewer.MASTER)
            session.answer(_facts(verdict), *_told(session, verdict))
            return
        hit = character_named(session, self.hit) if self.hit else None
        played, choice = referee.fights.play_out(contest, Viewer.MASTER, self.act, hit)
        lines = _told(session, played.verdict, describe(referee.game, choice) if choice else None)
        lines.append(phrase("Recorded as {id}.", id=played.event.id))
        session.report(_facts(played.verdict) | {"event": played.event.id}, *lines)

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


def _input_lines() -> Iterator[str]:
    unreadable = UserError("no_input", phrase("“-” reads standard input, which is closed."))
    if sys.stdin is None:
        raise unreadable
    try:
        yield from iter(sys.stdin.readline, "")
    except OSError:
        raise unreadable from None


def _facts(verdict: SeenVerdict) -> dict[str, object]:
    sides = [
        {
            "power": None if side.power is None else str(side.power),
            "leader": side.leader.id if side.leader else None,
            "fighters": [
                {
                    "character": id_of(score.fighter.character),
                    "power": str(score.power),
                    "illegal": [fault.reason for fault in score.faults],
                }
                for score in side.scores
            ],
        }
        for side in verdict.sides
    ]
    return {
        "result": verdict.result,
        "decider": verdict.decider.id if verdict.decider else None,
        "damage": verdict.damage,
        "may_shoot": [ally.id for ally in verdict.may_shoot],
        "sides": sides,
    }


def _told(session: Session, verdict: SeenVerdict, choice: Words | None = None) -> list[Words]:
    game = session.referee.game
    scores = [score for side in verdict.sides for score in side.scores]
    lines = [
        joined((verdicts.headline(verdict), verdicts.arithmetic(game, verdict)), ": "),
        *(verdicts.score_line(game, score) for score in scores),
        *verdicts.specials(verdict),
    ]
    if choice:
        lines.append(choice)
    elif verdict.damage is not None:
        lines.append(phrase("Damage: {damage}", damage=verdict.damage))
    if verdict.may_shoot:
        lines.append(phrase("May shoot: {names}", names=verdicts.names(verdict.may_shoot)))
    if verdict.time_in_doubt:
        lines.append(UNCONFIRMED)
    return lines


def _skill_id(session: Session, text: str) -> str:
    card = session.referee.cards.stands_for(card_named(session, text, bare=True))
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
