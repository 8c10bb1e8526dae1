"""A card on its own."""

from collections.abc import Sequence

from terminal.rules.fight.fights import Fight
from terminal.station.flow import Flow, Option, Scan, Services
from terminal.station.views import Line, SignView, View
from terminal.wording import Words, joined, phrase
from terminal.wording.effects import modifier, weapon_extras
from terminal.wording.runs import NO_PLAY


class CardInfo(Flow):
    seconds = 8  # less than a pause, so the next person's card never has to be asked about

    def options(self) -> Sequence[Option]:
        return [Option(phrase("Done"), self.back)]


class WeaponAlone(CardInfo):
    def __init__(self, services: Services, scan: Scan, earlier: Sequence[Scan] = ()) -> None:
        super().__init__(services)
        self._scan, self._weapon = scan, services.game.weapons[scan.card.subject]
        self._earlier = earlier

    def view(self) -> View:
        weapon = self._weapon
        facts: list[Words] = [*weapon.tags]
        if weapon.power:
            facts.insert(0, phrase("power {power}", power=modifier(weapon.power)))
        if weapon.damage:
            facts.append(phrase("damage {damage}", damage=weapon.damage))
        lines = [Line(joined(facts))] if facts else []
        lines += map(Line, weapon_extras(self.services.game, weapon))
        if weapon.firearm:
            lines.append(Line(phrase("A firearm: only the trained may shoot it.")))
        if self.referee.runs.paused:
            lines.append(Line(NO_PLAY, "warning"))
        else:
            lines.append(Line(phrase("To use it, show your own card."), "quiet"))
        return SignView(
            weapon.name, "plain", phrase("Weapon: {name}", name=weapon.name), tuple(lines)
        )

    def rules(self) -> Sequence[int]:
        return (9, 20, 60) if self._weapon.firearm else (9, 60)

    def scan(self, scan: Scan) -> Flow:
        """The weapon is kept for the fight, where the players are asked whose it is."""
        card = scan.card
        is_noncombat = card.kind == "skill" and not self.services.game.skills[card.subject].combat
        if card.kind in ("drug", "blank") or is_noncombat:
            return super().scan(scan)
        if card.kind == "weapon":
            others = [it for it in (*self._earlier, self._scan) if it.card != card]
            return WeaponAlone(self.services, scan, others)
        self.refuse_in_a_pause()
        scans = (*self._earlier, self._scan, scan)
        return self.services.summary(self.services, Fight(), None).scan_all(scans)
