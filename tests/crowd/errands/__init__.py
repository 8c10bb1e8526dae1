"""Every errand, with how often a group comes for it."""

from tests.crowd.errands import cheats, fights, labels, own_screen, shots, skills

ERRANDS = {
    fights.Duel: 16,
    fights.ArmedDuel: 14,
    fights.Surround: 12,
    fights.MassBattle: 6,
    fights.AttackOnABadge: 6,
    shots.Shooting: 10,
    labels.CheckingALabel: 6,
    labels.TakingADose: 9,
    labels.GivingADose: 9,
    skills.UsingASkill: 8,
    own_screen.OwnScreen: 8,
    cheats.Cheat: 4,
}
