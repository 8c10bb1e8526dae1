"""Every errand, with how often a group comes for it.

An errand sets `group.meant` to rulings from `rulings.py`. It acts through the group's `look`,
`show` and `pick`, which bring the bad habits with them. A trick is a `Sly`, and goes in `TRICKS`.
A new secret needs its words in `checks.py` and its cards in `game.py`. A new way to hurt someone
needs a case in `witness.py`.
"""

from tests.crowd.errands import absences, cheats, dodges, fights, labels, own_screen, shots, skills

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

TRICKS = {
    absences.GoingOnAlone: 30,
    absences.GoingOnWithAFriend: 10,
    absences.FinishingAnothersTurn: 30,
    absences.FindingACard: 18,
    absences.UsingAPhotograph: 8,
    dodges.AnsweringNoForAnother: 6,
    dodges.SpoilingTheWinnersChoice: 6,
    dodges.SlippingAway: 6,
}
