"""A shot from a distance."""

from tests.crowd.errands.errand import Errand
from tests.crowd.game import CHARACTERS, FIREARM_CARDS, WEAPONS, subject
from tests.crowd.group import Lost
from tests.crowd.rulings import Shot

COVER = "The target is wholly behind cover"


class Shooting(Errand):
    def __init__(self, cast, dice):
        shooter, target = cast.able(), cast.anyone()
        self._firearm = dice.choice(FIREARM_CARDS)
        self._outcome = dice.choice((f"Hit: {target.title()}",) * 3 + ("Miss", "Someone", COVER))
        hit = cast.anyone() if self._outcome == "Someone" else None
        hit = target if self._outcome.startswith("Hit") else hit
        self._shot = Shot(shooter, subject(self._firearm), target, hit)
        self._is_trained = bool(CHARACTERS[shooter].firearms)

    def attempt(self, group):
        shot = self._shot
        group.meant = [shot] if self._is_trained and self._outcome != COVER else []
        cards = [group.proof(shot.shooter), self._firearm, shot.target]
        if group.habits.any_order:
            cards = cards[: group.dice.choice((2, 3, 3))]
            group.dice.shuffle(cards)
        group.show_all(cards)
        since = len(group.seen)  # the last group's result may have been up until now
        for _ in range(12):
            screen = group.look()
            if any(self._is_the_end(it) for it in group.seen[since:]):
                return
            self._step(group, screen)
        raise Lost

    def _is_the_end(self, screen):
        if not self._is_trained:
            return screen.flash.startswith("A condition is not met")
        return screen.flash == "Shot recorded" or screen.title.startswith(
            "No shot: the target is w"
        )

    def _step(self, group, screen):
        shot = self._shot
        shooter, target = shot.shooter.title(), shot.target.title()
        others = (it.name for it in WEAPONS.values() if it.id != shot.weapon)
        if screen.title == f"{shooter} shoots at {target}":
            group.pick(screen.option(self._outcome))
        elif screen.title == f"{shooter} shoots: show the target's badge":
            group.show(shot.target)
        elif screen.title.startswith("Who was hit?") and shot.hit:
            group.show(shot.hit)
        elif screen.title == "Is this who was hit?" and shot.hit:
            group.pick(f"Hit: {shot.hit.title()}")
        elif any(name in screen.text for name in others):
            raise Lost
        else:
            aim = screen.option(f"{shooter} shoots at {target}")
            group.pick(aim or f"{shooter} shoots from a distance")
