"""Shots: from a distance (rules 20-23), and an ally's after a round (rule 15)."""

from dataclasses import dataclass, replace

from terminal.referee.people import People
from terminal.referee.viewpoint import Viewpoint
from terminal.rules.events import Round, Shot
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.records import hit_on, id_of
from terminal.rules.fight.shots import Scene, check_scene, closing_in
from terminal.rules.game import Character, Game
from terminal.rules.impacts import harm_of
from terminal.rules.limits import magazine_of
from terminal.rules.permissions import BeingShot, Fighting, Shooting
from terminal.rules.refusal import Refusal


@dataclass(frozen=True)
class FiredShot:
    event: Shot
    damage: int  # the weapon's
    dealt: int  # after the victim's own changes, which are their secret
    closing_in: Fight | None = None  # rule 22: the fight that the target may start


class Shots:
    """`hit` is None for a miss, and for someone with no badge."""

    def __init__(self, game: Game, view: Viewpoint, people: People) -> None:
        self._game, self._view, self._people = game, view, people

    def aim(self, shooter: Fighter, target: Character | None, scene: Scene) -> None:
        """Refuses a shot that may not be taken."""
        self._people.may(shooter, Shooting()).require()
        check_scene(shooter, target, scene)
        self._people.may(target, BeingShot()).require()

    def fire(
        self,
        shooter: Fighter,
        target: Character | None,
        hit: Character | None,
        scene: Scene,
        *,
        missed: bool = False,
    ) -> FiredShot:
        with self._view.playing():
            self.aim(shooter, target, scene)
            shot = self._record(shooter, target, hit, missed, None)
        may_close_in = target and self._people.may(target, Fighting())
        return (
            replace(shot, closing_in=closing_in(shooter, target))
            if target and may_close_in
            else shot
        )

    def fire_as_ally(
        self,
        round_: Round,
        shooter: Fighter,
        target: Character | None,
        hit: Character | None,
        *,
        missed: bool = False,
    ) -> FiredShot:
        with self._view.playing():
            if not self._view.history.index.counts(round_):
                raise Refusal("round_is_over")
            self._people.may(shooter, Shooting()).require()
            return self._record(shooter, target, hit, missed, round_.id)

    def _record(
        self,
        shooter: Fighter,
        target: Character | None,
        hit: Character | None,
        missed: bool,
        round_id: str | None,
    ) -> FiredShot:
        damage = 0 if missed else self._game.shot_damage(shooter.weapon)
        weapon = shooter.weapon
        wounds = () if missed else hit_on(self._game, hit, damage, weapon)
        dealt = (
            self._people.state(hit).body.damage_from(harm_of(wounds[0]))
            if hit and wounds
            else damage
        )
        shot = Shot(
            shooter=shooter.id,
            weapon=shooter.weapon.id if shooter.weapon else None,
            target=id_of(target),
            result="miss" if missed else "hit",
            hit=id_of(hit),
            wounds=wounds,
            round=round_id,
            card=magazine_of(shooter.id, weapon, shooter.weapon_ref) if weapon else None,
        )
        return FiredShot(self._view.record(shot), damage, dealt)
