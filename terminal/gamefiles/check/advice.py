"""Warnings about rows that can be read, but will not do what their author meant."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from terminal.gamefiles.check.conditions import ASKING
from terminal.gamefiles.check.effects import advise_on_effects
from terminal.gamefiles.check.playable import Prospects
from terminal.gamefiles.keywords import STATUSES, TERMS
from terminal.gamefiles.parse.tables import Row, Table
from terminal.gamefiles.problems import Place, Problems
from terminal.rules.body.conditions import Condition, Doses, Under, atoms
from terminal.rules.game import ARMED, UNARMED, Game, Skill
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold
from terminal.wording import Words, joined, phrase
from terminal.wording.conditions import in_words
from terminal.wording.lookalikes import difference

_SEEN_BY_PLAYERS = (
    "form",
    "text",
    "doses",
    "expires",
    "terminal",
    "giver_trait",
    "in_combat",
    "target",
)


def advise(game: Game, tables: Mapping[str, Table], problems: Problems) -> None:
    if not all(table.complete for table in tables.values()):
        return  # what seems to be missing may be in the table that could not be read
    if not game.skills and not game.drugs:
        message = phrase("The game has no skills and no drugs. Add a table of either.")
        problems.warn(Place("skills.csv"), message)
    adviser = _Adviser(game, problems)
    for row in tables["skills"].rows:
        adviser.skill(row)
    for row in tables["weapons"].rows:
        adviser.weapon(row)
    for row in tables["characters"].rows:
        adviser.character(row)
    for row in tables["drugs"].rows:
        adviser.drug(row)
    for row in (*tables["drugs"].rows, *tables["effects"].rows):
        adviser.conditions(row)
    for row in (row for table in tables.values() for row in table.rows):
        adviser.unknown_words(row)
    advise_on_effects(game, tables, problems)
    _point_out_twin_ids(tables, problems)


def _point_out_twin_ids(tables: Mapping[str, Table], problems: Problems) -> None:
    """They stay two rows, since their cards have two codes. An effect may share a skill's id."""
    rows = {row.id: (name, row) for name in reversed([*tables]) for row in tables[name].rows}
    ids = Spellings(row.id for table in tables.values() for row in table.rows)
    for id, (table, row) in rows.items():
        first = ids.alike(id)[0]
        if fold(first) != fold(id) and {table, rows[first][0]} != {"skills", "effects"}:
            same = phrase(
                "“{id}” looks the same as the id in {place}, but is another row.",
                id=id,
                place=rows[first][1].place.words(),
            )
            place = row.at("id" if "id" in row.values else "name")
            problems.warn(place, same, difference(id, first), phrase("Keep one, or rename one."))


class _Adviser:
    def __init__(self, game: Game, problems: Problems) -> None:
        self.game, self.problems = game, problems
        self.owners: dict[str, set[str]] = defaultdict(set)
        self.bearers: dict[str, set[str]] = defaultdict(set)
        for character in game.characters.values():
            for skill in character.skills:
                self.owners[skill].add(character.id)
            for trait in character.traits:
                self.bearers[trait].add(character.id)
        followers = game.followers | game.fallbacks
        drugs = (drug for drug in game.drugs.values() if drug.copies or drug.id in followers)
        self.given = {trait for row in (*drugs, *game.effects.values()) for trait in row.gives}
        self.traits = {fold(trait): trait for trait in (*self.bearers, *self.given)}
        weapons = game.weapons.values()
        self.to_hand = {UNARMED} | {
            word for it in weapons if it.copies for word in (ARMED, it.id, *it.tags)
        }
        self.prospects = Prospects(game, self.given)
        self.unplayable: set[str] = set()  # skills that no owner need be warned of again
        self.firearms = {word for it in weapons if it.firearm for word in (it.id, *it.tags)}

    def skill(self, row: Row) -> None:
        skill = self.game.skills[row.id]
        never = phrase("Nobody could ever legally play “{name}”.", name=skill.name)
        owners = self.owners[skill.id]
        if not skill.copies and not owners:
            why = phrase("It has no cards: give it to a character, or ask for a copy.")
            self.problems.warn(row.at("copies"), never, why)
        for column, reasons in self._obstacles(skill):
            self.problems.warn(row.at(column), never, *reasons)
            self.unplayable.add(skill.id)
        if _has_bonus_condition(skill) and "bonus" not in row.cells:
            message = phrase(
                "There is a condition for a bonus, but no bonus. Write one such as +1."
            )
            self.problems.warn(row.at("bonus"), message)

    def _obstacles(self, skill: Skill) -> Iterator[tuple[str, list[Words | None]]]:
        for column, arms in (("weapon", skill.weapon), ("opponent_weapon", skill.opponent_weapon)):
            if arms and self.to_hand.isdisjoint(arms):
                why = phrase("No such weapon has a card: add one, or change the condition.")
                yield column, [why]
        owners = None if skill.copies else self.owners[skill.id]
        for column, among, is_possible in (
            ("trait", owners, self.prospects.can_use(skill)),
            ("opponent_trait", None, self.prospects.has_opponent(skill)),
        ):
            if lack := self._lack(getattr(skill, column), among):
                yield column, lack
            elif not is_possible:
                yield column, [phrase("This can never hold. Remove a word.")]

    def weapon(self, row: Row) -> None:
        weapon = self.game.weapons[row.id]
        if weapon.firearm and weapon.damage is not None and weapon.shot_damage is None:
            message = phrase(
                "This is the damage of a blow in a fight, not of a shot. A shot deals {n}. "
                "If you meant the shot, move this to a “shot_damage” column.",
                n=self.game.settings.shot_damage,
            )
            self.problems.warn(row.at("damage"), message)

    def character(self, row: Row) -> None:
        who = self.game.characters[row.id]
        for skill in (self.game.skills[it] for it in who.skills if it not in self.unplayable):
            if not self.prospects.can_use(skill, who):
                why = phrase("It needs: {condition}.", condition=in_words(skill.trait))
            elif not self.prospects.has_opponent(skill, who):
                why = phrase(
                    "No other character can be the opponent that it needs: {condition}.",
                    condition=in_words(skill.opponent_trait),
                )
            else:
                continue
            never = phrase(
                "{who} could never legally play their card “{name}”.", who=who.name, name=skill.name
            )
            mend = phrase("Change the character or the skill, or take the card away.")
            self.problems.warn(row.at("skills"), never, why, mend)
        for word in row.values.get("firearms", ()):
            if word not in self.firearms:
                message = phrase(
                    "“{word}” is not a firearm. Write “yes” in that weapon's “firearm” column.",
                    word=word,
                )
                self.problems.warn(row.at("firearms"), message)

    def drug(self, row: Row) -> None:
        drug = self.game.drugs[row.id]
        model = self.game.seems(drug)
        for column in _SEEN_BY_PLAYERS:
            is_read = column == "target" and drug.otherwise is not None
            if (
                column in row.values
                and not is_read
                and getattr(drug, column) != getattr(model, column)
            ):
                message = phrase(
                    "This cell is ignored: the drug looks like “{id}”, and takes from it "
                    "all that players can notice. Clear the cell.",
                    id=model.id,
                )
                self.problems.warn(row.at(column), message)
        if model is drug and (lack := self._lack(drug.giver_trait, None)):
            never = phrase("Nobody could ever give “{name}”.", name=drug.name)
            self.problems.warn(row.at("giver_trait"), never, *lack)

    def conditions(self, row: Row) -> None:
        never = phrase("Nobody could ever get “{name}”.", name=self.game.effect_rows[row.id].name)
        for column in ("target", "when"):
            if lack := self._lack(row.values.get(column, ()), None):
                self.problems.warn(row.at(column), never, *lack)

    def unknown_words(self, row: Row) -> None:
        for column in ASKING:
            condition = row.values.get(column, ())
            for atom, _ in atoms(condition):
                # `_lack` speaks of a trait that must be there.
                is_needed = atom in condition and column != "until"
                if isinstance(atom, str) and fold(atom) not in self.traits and not is_needed:
                    self.problems.warn(row.at(column), *self._nobody_has(atom))
                elif isinstance(atom, Doses) and not atom.effect and atom.trait not in self.given:
                    message = phrase(
                        "No drug or effect is called “{word}”, or gives that trait.", word=atom.name
                    )
                    self.problems.warn(
                        row.at(column), message, phrase("Add it, or correct the name.")
                    )
                elif isinstance(atom, Under) and (why := self._never_under(atom, column, row)):
                    self.problems.warn(row.at(column), why)

    def _never_under(self, term: Under, column: str, row: Row) -> Words | None:
        named = self.game.effect_rows[term.effect]
        can_refuse = column not in ("when", "until") and "otherwise" not in row.values
        if can_refuse and (drug := self.game.drugs.get(term.effect)) and drug.looks_like:
            return phrase(
                "Here “{name}” counts as the drug that it looks like, or a refusal would give it "
                "away. Use “otherwise”.",
                name=term.name,
            )
        if not (named.duration or named.lasts):
            return phrase(
                "“{name}” is over as soon as it acts, so it is never active. "
                "Give it a duration, or write “{name} x1” to count a dose that is pending.",
                name=term.name,
            )
        return None

    def _nobody_has(self, trait: str) -> list[Words | None]:
        terms = {} if TERMS.meaning(trait) else TERMS.known  # "health" alone is no term
        guess = self.problems.guess(fold(trait), terms | STATUSES.known | self.traits)
        return [
            phrase("No character, drug or effect has the trait “{trait}”.", trait=trait),
            guess or phrase("Give it to someone, or use a condition from the reference."),
        ]

    def _lack(self, traits: Condition, among: set[str] | None) -> list[Words | None]:
        """Sentences that say why no character has all the traits; empty if one does.

        With `among`, only those characters count. A trait that a drug gives is open to anyone.
        """
        inborn = [trait for trait in traits if isinstance(trait, str) and trait not in self.given]
        for trait in inborn:
            if trait not in self.bearers:
                return self._nobody_has(trait)
        groups = [self.bearers[trait] for trait in inborn] + ([among] if among else [])
        if not inborn or _share_a_member(groups):
            return []
        if among:
            why = phrase("None of its owners has: {traits}.", traits=joined(inborn))
        else:
            why = phrase("No one character has all of: {traits}.", traits=joined(inborn))
        return [why, phrase("Add the traits, or ask for fewer.")]


def _has_bonus_condition(skill: Skill) -> bool:
    return bool(skill.bonus_when or skill.bonus_situation or skill.bonus_against)


def _share_a_member(groups: list[set[str]]) -> bool:
    return any(all(member in group for group in groups) for member in min(groups, key=len))
