"""Rules 37 and 62: the one step by which a flow makes sure that someone is there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from terminal.rules.cards import asks_for_proof
from terminal.rules.game import Character
from terminal.station.flow import Flow, Option
from terminal.station.pages import AskOwnCard
from terminal.wording import Words, joined


def if_here(parent: Flow, who: Character | None, what: Words, then: Callable[[], Flow]) -> Flow:
    """After a silence they may have gone, so they show their card again."""
    if not who or parent.services.presence.is_here(who):
        return then()
    return AskOwnCard(parent, who, what, lambda _: then())


def on_their_card(
    parent: Flow, who: Character | None, option: Option, otherwise: Words = ""
) -> Option:
    """For a choice that their opponent could press. Where a badge is proof, none is asked for."""
    if not who or not asks_for_proof(parent.services.game):
        return option
    what = joined((option.label, otherwise), ". ") if otherwise else option.label
    return replace(option, then=partial(AskOwnCard, parent, who, what, lambda _: option.then()))
