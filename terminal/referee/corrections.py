"""What only a master may record. Each is one more event: nothing is ever erased."""

from datetime import datetime

from terminal.referee.referee import Referee
from terminal.rules import records
from terminal.rules.cards import Card
from terminal.rules.events import Event
from terminal.rules.fight.rounds import Result
from terminal.rules.game import Character
from terminal.rules.refusal import Refusal

UNDOABLE = ("round", "choice", "shot", "dose", "health", "overrule", "revoke", "assign", "undo")


def undo(referee: Referee, event_id: str) -> Event:
    """Undoing a round takes its damage and shots with it. Undoing an undo restores."""
    with referee.journal.locked():
        event = referee.whole_ledger.event(event_id.strip().lower())
        if event is None:
            raise Refusal("no_such_event", id=event_id)
        if event.kind not in UNDOABLE:
            raise Refusal("not_undoable", id=event.id)
        if not referee.whole_ledger.is_in_force(event):
            raise Refusal("already_undone", id=event.id)
        return referee.record("undo", {"event": event.id})


def overrule(
    referee: Referee, round_: Event, result: Result, blows: list[tuple[Character | None, int]]
) -> Event:
    data = {"round": round_.id, "result": result, "wounds": records.wounds(blows)}
    return referee.record("overrule", data)


def change_health(
    referee: Referee,
    who: Character,
    change: int,
    cause: str = "master",
    by: Character | None = None,
) -> Event:
    """`cause` is `master`, or a `fight` or `shot` that happened away from the terminal."""
    data = {"cause": cause, "by": records.id_of(by), "wounds": records.wounds([(who, -change)])}
    return referee.record("health", data)


def give_dose(referee: Referee, printed: Card, to: Character | None) -> Event:
    """A dose taken away from the terminal. The master vouches for the place, time and giver."""
    with referee.journal.locked():
        status = referee.check(printed).status
        if status not in ("valid", "expired", "elsewhere"):
            raise Refusal(status)
        return referee.record_dose(referee.accept(printed), to, None)


def revoke(referee: Referee, printed: Card) -> Event:
    with referee.journal.locked():
        referee.accept(printed)
        if _is_last_master_card(referee, printed):
            raise Refusal("last_master_card")
        return referee.record("revoke", {"ref": printed.ref})


def assign(referee: Referee, blank: Card, model: Card, *, withdraw: bool = False) -> Event:
    """A printed `model` is replaced, and shares its doses. A bare one gets a new copy."""
    with referee.journal.locked():
        check_blank(referee, blank)
        card = referee.stands_for(model)
        if card.kind == "blank":
            raise Refusal("blank_model")
        new = card.kind in ("skill", "weapon", "drug") and card.ref == card.subject
        ref = blank.ref if new else card.ref
        return referee.record(
            "assign",
            {
                "blank": blank.ref,
                "ref": ref,
                "copy_of": card.subject if ref.startswith("blank#") else None,
                "revokes": model.ref if withdraw and not new else None,
            },
        )


def check_blank(referee: Referee, blank: Card) -> None:
    if blank.kind != "blank":
        raise Refusal("not_a_blank")
    if referee.whole_ledger.assignment(blank.ref):
        raise Refusal("already_assigned", ref=blank.ref)
    referee.accept(blank)


def set_clock(referee: Referee, moment: datetime | None) -> Event:
    """None confirms the time as it is."""
    clock = referee.clock
    if not moment:
        clock.confirm()
        return referee.record("clock", {"was": None})
    data = {"was": clock.now().isoformat()}
    if not clock.confirmed:
        data["booted"] = clock.booted.isoformat()
    clock.set(moment)
    return referee.record("clock", data)


def _is_last_master_card(referee: Referee, printed: Card) -> bool:
    def opens_desk(card: Card) -> bool:
        try:
            return referee.accept(card).kind == "master"
        except Refusal:
            return False

    spares = (card for card in referee.deck.cards if card.kind in ("blank", "master"))
    return list(filter(opens_desk, spares)) == [printed]
