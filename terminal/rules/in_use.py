"""Which of rules 38 to 50 and 56 to 61 a game calls on. Players are told of no others."""

from terminal.rules.body.conditions import Condition, Either, Moment, Status, atoms, names_a
from terminal.rules.fight.choices import disarms
from terminal.rules.game import Game

OPTIONAL = (*range(38, 51), *range(56, 62))


def rules_in_use(game: Game) -> set[int]:
    """What only a disguised drug does is left out, or the rules sheet would give it away."""
    rows = [*game.effects.values(), *(it for it in game.drugs.values() if not it.looks_like)]
    skills = game.skills.values()
    actions = [action for skill in skills for action in skill.actions]
    conditions: list[Condition] = [
        *(skill.trait + skill.opponent_trait + skill.bonus_against for skill in skills),
        *(drug.giver_trait for drug in game.drugs.values()),
        *(row.target for row in rows),
    ]
    bleeds = (game.settings.bleed_out, *(who.bleed_out for who in game.characters.values()))
    asked = [atom for it in conditions for atom in atoms(it)]
    weapons, cast = game.weapons.values(), game.characters.values()
    used = {
        38: bool(game.effects),
        39: any(game.effect_of(action) or disarms(game, action) for action in actions),
        40: any(row.blocks for row in rows),
        41: any(row.extra_health for row in rows),
        42: any(row.then for row in rows),
        43: any(row.feels for row in rows),
        44: any(row.state for row in rows) or any(it is not None for it in bleeds),
        45: any(row.requirement for row in rows),
        46: any(isinstance(atom, Status) or not is_asked for atom, is_asked in asked)
        or any(skill.bonus_situation for skill in skills),
        47: any(skill.is_limited for skill in skills),
        48: any((it.effect and not it.combat) or it.reveals for it in skills),
        49: game.settings.ally_bonus == "power",
        50: any(row.when and not names_a(Moment, row.when) for row in rows),
        56: any(not isinstance(atom, str | Status) for atom, _ in asked)
        or any(isinstance(term, Either) for it in conditions for term in it),
        57: any(row.until or names_a(Moment, row.when) for row in rows),
        58: any(row.otherwise is not None for row in rows),
        59: any(row.changes for row in rows),
        60: any(it.effect or it.uses or it.pierces or it.shot_damage is not None for it in weapons)
        or any(skill.combat and skill.effect for skill in skills),
        61: any(who.effects or who.knows for who in cast),
    }
    return {number for number, is_used in used.items() if is_used}
