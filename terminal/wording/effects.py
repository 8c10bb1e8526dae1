"""Effects and limits in words, on paper and on screen alike."""

from datetime import timedelta

from terminal.rules.body.conditions import Under, atoms
from terminal.rules.body.effects import Block, Effect, Outcome
from terminal.rules.game import EffectRow, Game, Insight, Skill, Weapon
from terminal.rules.limits import Allowance
from terminal.rules.power import Power
from terminal.wording.conditions import alteration, describes_people, in_words
from terminal.wording.phrases import Words, counted, joined, phrase, phrase_in

ACTIVITIES: dict[Block, Words] = {
    "fight": phrase_in("cannot", "fight"),
    "shoot": phrase_in("cannot", "shoot"),
    "give": phrase_in("cannot", "use drugs"),
    "skills": phrase_in("cannot", "use skills"),
    "all": phrase_in("cannot", "act"),
}
_OUTCOMES: dict[Outcome, Words] = {
    "stable": phrase("stops bleeding out"),
    "dead": phrase("kills"),
    "alive": phrase("brings the dead back"),
}
INSIGHTS: dict[Insight, Words] = {
    "identify": phrase("Shows you what a label really is"),
    "diagnose": phrase("Shows you someone's true state"),
}
_MOST_NAMED = 5  # in one list on a card, which must still fit


def modifier(power: Power) -> Words:
    """On screen, where "+1+" and a bare "+" would puzzle a newcomer."""
    if not power.plus:
        return power.signed()
    if not power.value:
        return phrase("(wins ties)")
    return phrase("{n} (wins ties)", n=f"{power.value:+d}")


def span(left: timedelta) -> Words:
    """Rounded up, so that nothing seems to be over before it is."""
    if left <= timedelta(seconds=59):
        return phrase("{n} s", n=-(-left // timedelta(seconds=1)))
    return phrase("{n} min", n=-(-left // timedelta(minutes=1)))


def _minutes(n: float) -> Words:
    return phrase("{n} s", n=f"{n * 60:.3g}") if n < 1 else phrase("{n} min", n=f"{n:g}")


def cannot(blocks: tuple[Block, ...]) -> Words:
    named = ("all",) if "all" in blocks else blocks
    return phrase("cannot {what}", what=joined(ACTIVITIES[it] for it in named))


def deeds(game: Game, effect: Effect | EffectRow, *, for_masters: bool = False) -> list[Words]:
    """What it does. Players are told of no secret that it cures or that follows it."""
    effect = effect if isinstance(effect, Effect) else game.effect(effect)
    rows = game.effect_rows
    known = rows if for_masters else game.open_effects
    cured = [rows[it].name for it in effect.cures if it in known]
    followers = [it.name for it in effect.then]
    if not for_masters:
        cured, followers = _few(_open_cures(game, effect)), _few(_open_followers(game, effect))
    shown = (it for it in effect.changes if it.what != "time" or it.of[0] in known)
    changes, lives = [*map(alteration, shown)], effect.state != "dead"
    facts = (
        (effect.delay, phrase("after {span}", span=_minutes(effect.delay))),
        (effect.state, _OUTCOMES[effect.state or "stable"]),
        (effect.health, phrase("health {change}", change=f"{effect.health:+d}")),
        (effect.blocks, cannot(effect.blocks)),
        (effect.power, phrase("power {power}", power=modifier(effect.power))),
        (effect.extra_health, phrase("armour {n}", n=effect.extra_health)),
        (effect.gives, phrase("gives: {traits}", traits=joined(effect.gives))),
        (changes, joined(changes)),
        (effect.duration, phrase("for {span}", span=_minutes(effect.duration or 0))),
        (
            effect.duration is None and effect.lasts and not effect.until,
            phrase("until it is ended"),
        ),
        (effect.until, phrase("ended by: {what}", what=in_words(effect.until))),
        (cured, phrase("cures: {drugs}", drugs=joined(cured))),
        (for_masters and effect.overdose, phrase("overdose at {n}", n=effect.overdose)),
        (followers, phrase("then: {effects}", effects=joined(followers))),
    )
    return [words for applies, words in (facts if lives else facts[:2]) if applies]


def _open_cures(game: Game, effect: Effect) -> list[str]:
    """Those that some label or card names already."""
    rows = game.effect_rows
    target = rows[effect.id].target if effect.id in rows else ()
    named = {it.effect for it, _ in atoms(target) if isinstance(it, Under)} | game.named_effects
    return [rows[it].name for it in effect.cures if it in named]


def _open_followers(game: Game, effect: Effect) -> list[str]:
    row = game.effect_rows.get(effect.id)
    told = game.open_followers(row) if row and row.id in game.open_effects else []
    return [it.name for it in effect.then if it.id in told]


def _few(names: list[str]) -> list[str]:
    return [*names[:_MOST_NAMED], "…"] if names[_MOST_NAMED:] else names


def told(game: Game, effect: Effect | EffectRow) -> Words:
    """For players: "Knocked out (cannot act, for 1 min)"."""
    does = deeds(game, effect)
    return (
        phrase("{effect} ({does})", effect=effect.name, does=joined(does)) if does else effect.name
    )


def on_card(game: Game, row: EffectRow) -> Words:
    words = told(game, row)
    if not row.target:
        return words
    what, is_branch = in_words(row.target), row.otherwise is not None
    return {
        (True, True): phrase("{effect}; works only for: {traits}", effect=words, traits=what),
        (True, False): phrase("{effect}; works only if: {traits}", effect=words, traits=what),
        (False, True): phrase("{effect}; only for: {traits}", effect=words, traits=what),
        (False, False): phrase("{effect}; only if: {traits}", effect=words, traits=what),
    }[is_branch, describes_people(row.target)]


def as_given(game: Game, row: EffectRow) -> Words:
    """To those who see it given. A branch reads the same whichever way it went."""
    return told(game, row) if row.otherwise is None else on_card(game, row)


def with_the_damage(game: Game, effect: str | None) -> list[Words]:
    return (
        [phrase("With the damage: {effect}", effect=on_card(game, game.effects[effect]))]
        if effect
        else []
    )


def weapon_extras(game: Game, weapon: Weapon) -> list[Words]:
    """Rule 60: of its blow, or for a firearm of its shot."""
    lines = with_the_damage(game, weapon.effect)
    if weapon.pierces:
        lines.append(phrase("Passes armour"))
    if weapon.firearm and weapon.uses:
        lines.append(counted("{n} shot in all", "{n} shots in all", weapon.uses))
    return lines


def limits(skill: Skill) -> list[Words]:
    lines: list[Words] = []
    if skill.uses is not None:
        lines.append(counted("{n} use in the game", "{n} uses in the game", skill.uses))
    if skill.cooldown:
        lines.append(phrase("{n} min between uses", n=f"{skill.cooldown:g}"))
    return lines


def left_of(allowance: Allowance) -> Words:
    if allowance.left == 0:
        return phrase("used up")
    parts: list[Words] = []
    if allowance.left:
        parts.append(counted("{n} use left", "{n} uses left", allowance.left))
    if allowance.rest:
        parts.append(phrase("ready in {span}", span=span(allowance.rest)))
    return joined(parts) if parts else phrase("ready")
