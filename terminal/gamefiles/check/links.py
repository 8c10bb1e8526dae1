"""Cells that name other rows, tags or traits -> their exact ids and spellings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from terminal.gamefiles.check.conditions import read_conditions, vocabulary_of
from terminal.gamefiles.check.lists import check_lists
from terminal.gamefiles.keywords import CONDITIONS, FILLERS, INSIGHTS, SITUATIONS, STATUSES, WASTED
from terminal.gamefiles.language.conditions import alternatives, read_condition
from terminal.gamefiles.language.joiners import AND, OR, divided
from terminal.gamefiles.language.vocabulary import (
    Names,
    Vocabulary,
    in_one_spelling,
    key_of,
    rejoined,
)
from terminal.gamefiles.parse.tables import Row, Table, if_own
from terminal.gamefiles.problems import Place, Problems
from terminal.rules.body.conditions import WOUNDED, Condition, Not, atoms
from terminal.rules.fight.choices import DISARM_WORDS, MERCY_WORDS
from terminal.rules.game import ARMED, NOTHING, SURROUNDED, SURROUNDING, UNARMED
from terminal.rules.lookalikes import Spellings
from terminal.rules.names import fold
from terminal.wording import Phrase, Words, joined, phrase
from terminal.wording.excerpt import excerpt

_OWN_WOUNDS: dict[Condition, str] = {
    (WOUNDED,): "wounded",
    (Not(WOUNDED),): "not wounded",
}
_AGAINST = re.compile(r"(?:against|vs\.?|versus|против) ")
_PREPOSITIONS = re.compile(rf"^(?:{_AGAINST.pattern}|(?:with|an?|the|со?) )+")
_MISSING = {
    "skills": phrase("There is no skill “{word}”."),
    "weapons": phrase("There is no weapon or tag “{word}”."),
    "drugs": phrase("There is no drug “{word}”."),
    "effects": phrase("There is no effect “{word}”."),
    "both": phrase("There is no drug or effect “{word}”."),
}


class Index:
    """Finds what a word refers to in one table. Ids and tags are matched before names."""

    def __init__(
        self, name: str, table: Table, problems: Problems, tags: Iterable[str] = ()
    ) -> None:
        self._name, self._complete, self._problems = name, table.complete, problems
        titles = ((row.values.get("name", row.id), row.id) for row in table.rows)
        words = [(tag, tag) for tag in dict.fromkeys(tags)]
        words += ((title, id) for title, id in titles if title != id)
        named = defaultdict(list)
        for word, id in words:
            named[key_of(word)].append(id)
        ids = ((row.id, [row.id]) for row in table.rows)
        self._names = Names([*ids, *((word, named[key_of(word)]) for word, _ in words)])
        self.known = self._names.known

    def words(
        self,
        parts: Sequence[str],
        is_known: Callable[[str], bool] | None = None,
        but_not: str | None = OR,
    ) -> Iterator[str]:
        """A list's items, with "Knife, rusty" put together again and "Knife and Axe" put apart."""
        is_known = is_known or self.has
        for word in rejoined(parts, [", "] * len(parts), self.has):
            cut = divided(word, is_known)
            yield from cut.parts if cut.is_list(is_known, but_not) else [word]

    def has(self, word: str) -> bool:
        return word in self._names

    def mend(self, word: str) -> Words:
        """What to do about a word that names nothing."""
        if (parts := divided(word, self.has).parts)[1:] and any(map(self.has, parts)):
            return phrase("For a list, write commas: {parts}.", parts=excerpt(", ".join(parts)))
        guess = self._problems.guess(excerpt(key_of(word)), self.known)
        if not guess and (noun := _PREPOSITIONS.sub("", key_of(word))) != key_of(word):
            guess = self._problems.guess(excerpt(noun), self.known)
        return guess or phrase("Add it, or correct the name.")

    def every(self, word: str, place: Place, hint: Words | None = None) -> list[str]:
        if self._complete and not self.has(word):
            missing: Phrase = replace(_MISSING[self._name], values={"word": excerpt(word)})
            self._problems.error(place, missing, self.mend(word), hint)
        with self._problems.at(place):
            return [*(self._names.get(word) or ())]
        return []

    def one(
        self, word: str, place: Place, other_than: str = "", hint: Words | None = None
    ) -> list[str]:
        """The id of the one row that `word` names, in a list. Empty if it names none or several."""
        found = self.every(word, place, hint)
        if len(found) == 2 and other_than in found:
            found.remove(other_than)
        if len(found) > 1:
            message = phrase(
                "Several rows are called “{word}”. Write the id of one: {ids}.",
                word=word,
                ids=joined(found[:10]),
            )
            self._problems.error(place, message)
            return []
        return found


def drugs_and_effects(tables: Mapping[str, Table]) -> Table:
    both = [tables["drugs"], tables["effects"]]
    return Table([row for it in both for row in it.rows], all(it.complete for it in both))


def link(tables: Mapping[str, Table], problems: Problems) -> None:
    """Replace names with exact ids, in place. Words that match nothing are dropped."""
    check_lists(tables, problems)
    skills, drugs, effects, weapons_effects = (
        Index(name, tables[name], problems) for name in ("skills", "drugs", "effects", "effects")
    )
    weapons = Index("weapons", tables["weapons"], problems, _link_tags(tables["weapons"].rows))
    both = drugs_and_effects(tables)
    either = Index("both", both, problems)
    weapons.known |= CONDITIONS.known
    effects.known |= INSIGHTS.known
    words = vocabulary_of(tables)
    _link_actions(tables, problems)

    def rows_of(
        index: Index, hint: Words | None = None
    ) -> Callable[[Sequence[str], Place], Iterable[str]]:
        return lambda parts, at: (
            id for word in index.words(parts) for id in index.one(word, at, hint=hint)
        )

    def arms(
        *allowed: str, but_not: str | None = AND
    ) -> Callable[[Sequence[str], Place], Iterable[str]]:
        return lambda parts, at: _arms(
            _alternatives(parts, weapons, but_not), at, allowed, weapons, problems
        )

    for row in tables["skills"].rows:
        _rewrite(row, "weapon", arms(UNARMED, ARMED))
        _rewrite(row, "opponent_weapon", arms(UNARMED, ARMED))
        _link_bonus(row, weapons, words, problems)
        _link_effect(row, effects, tables["effects"], problems)
        _rewrite(row, "bonus_when", arms(UNARMED, ARMED, SURROUNDED, SURROUNDING))
    for row in tables["characters"].rows:
        _rewrite(row, "skills", rows_of(skills))
        _rewrite(row, "firearms", arms(but_not=None))
        _rewrite(row, "knows", rows_of(drugs, if_own("knows")))
    for row in tables["weapons"].rows:
        _link_effect(row, weapons_effects, tables["effects"], problems, reveals=False)
    for row in both.rows:
        _rewrite(row, "cures", rows_of(either))
        _rewrite(row, "then", rows_of(either))
        _link_otherwise(row, either)
    read_conditions(tables, words, problems)
    _link_disguises(tables["drugs"].rows, drugs, problems)


def _rewrite(row: Row, column: str, exact: Callable[[Sequence[str], Place], Iterable[str]]) -> None:
    if column in row.values:
        row.values[column] = tuple(dict.fromkeys(exact(row.values[column], row.at(column))))


def _link_tags(weapons: Sequence[Row]) -> list[str]:
    """Give each tag one spelling, which is a weapon's own if it looks like one. Returns them."""
    ids = {fold(row.id): row.id for row in reversed(weapons)}
    names = Spellings(it for row in weapons for it in (row.id, row.values.get("name", row.id)))
    tags = in_one_spelling(tag for row in weapons for tag in row.values.get("tags", ()))

    def spelt(tag: str) -> str:
        usual = tags[fold(tag)]
        name = names.only(tag)
        return ids.get(fold(name)) or (name if fold(name) != fold(tag) else usual)

    for row in weapons:
        _rewrite(row, "tags", lambda written, _: map(spelt, written))
    return [tag for row in weapons for tag in row.values.get("tags", ())]


def _link_actions(tables: Mapping[str, Table], problems: Problems) -> None:
    """An action is free text, so it is only spelt as the effect or the keyword that it names."""
    effects = tables["effects"].rows
    actions = Names(
        [
            *((row.id, row.id) for row in effects),
            *((row.values.get("name", row.id), row.id) for row in effects),
            *((it, it) for it in (*DISARM_WORDS, *MERCY_WORDS)),
        ]
    )
    for row in tables["skills"].rows:
        if "actions" in row.values:
            with problems.at(row.at("actions")):
                row.values["actions"] = tuple(map(actions.spelt, row.values["actions"]))


def _alternatives(parts: Sequence[str], weapons: Index, but_not: str | None = AND) -> list[str]:
    """In a list of weapons a comma means "or" too. "Blade and heavy" may mean one that is both."""

    def is_known(word: str) -> bool:
        return weapons.has(word) or bool(CONDITIONS.meaning(word))

    return [
        it
        for word in weapons.words(parts, is_known, but_not)
        for it in ([word] if weapons.has(word) else alternatives(word)[0])
    ]


def _arms(
    words: list[str], place: Place, allowed: Sequence[str], weapons: Index, problems: Problems
) -> Iterator[str]:
    for word in words:
        is_own = weapons.has(word) and not CONDITIONS.has_exactly(word)
        keyword = None if is_own else CONDITIONS.meaning(word)
        if keyword is None:
            theirs = phrase("“opponent_weapon” and “bonus_when” speak of the opponent's weapon.")
            yield from weapons.every(word, place, theirs if _AGAINST.match(fold(word)) else None)
        elif keyword not in allowed:
            message = phrase("“{word}” has no meaning here. Name weapons or tags.", word=word)
            problems.error(place, message)
        elif keyword in (SURROUNDED, SURROUNDING) and len(words) > 1:
            message = phrase("“{word}” cannot be part of a list. Write it alone.", word=word)
            problems.error(place, message)
        else:
            yield keyword


def _link_bonus(row: Row, weapons: Index, words: Vocabulary, problems: Problems) -> None:
    """Take out of `bonus_when` whatever is not about weapons."""
    parts, place = row.values.get("bonus_when", ()), row.at("bonus_when")
    listed = _alternatives(parts, weapons)
    others = [it for it in listed if not (CONDITIONS.meaning(it) or weapons.has(it))]
    situations = [it for it in others if SITUATIONS.meaning(it) and not words.has_trait(it)]
    parts_of_others = [part for it in others for part in divided(it, words.is_name).parts]
    lone = [
        it
        for it in parts_of_others
        if (SITUATIONS.meaning(it) or CONDITIONS.meaning(it) in (SURROUNDED, SURROUNDING))
        and not words.has_trait(it)
    ]
    if lone and (len(listed) > 1 or len(parts_of_others) > 1):
        message = phrase("“{word}” cannot be part of a list. Write it alone.", word=lone[0])
        problems.error(place, message)
    elif situations:
        row.values["bonus_situation"] = SITUATIONS.meaning(situations[0])
    elif others:
        with problems.at(place):
            asked = [
                it
                for it, _ in atoms(
                    read_condition(
                        parts if len(others) == len(listed) else others, "bonus_when", words
                    )
                )
            ]
            unknown = [it for it in asked if isinstance(it, str) and not words.trait(it)]
            if len(unknown) == len(asked):
                return  # misspelt weapons, most likely
            if unknown:
                message = phrase(
                    "No character, drug or effect has the trait “{trait}”.", trait=unknown[0]
                )
                guess = problems.guess(fold(unknown[0]), STATUSES.known | words.traits)
                problems.error(place, message, guess or phrase("Give it to someone."))
            elif len(others) < len(listed):
                problems.error(
                    place,
                    phrase("Weapons and traits cannot share a list. Keep one kind or the other."),
                )
            elif own := _OWN_WOUNDS.get(condition := read_condition(parts, "bonus_when", words)):
                row.values["bonus_situation"] = own
            else:
                row.values["bonus_against"] = condition
    else:
        return
    del row.values["bonus_when"]


def _link_otherwise(row: Row, rows: Index) -> None:
    word = row.values.pop("otherwise", "")
    if WASTED.meaning(word) and not rows.has(word):
        row.values["otherwise"] = NOTHING
    elif word and (rows.has(word) or not FILLERS.meaning(word)):
        found = rows.one(word, row.at("otherwise"), row.id, if_own("otherwise"))
        row.values["otherwise"] = found[0] if found else NOTHING


def _link_effect(
    row: Row, effects: Index, table: Table, problems: Problems, *, reveals: bool = True
) -> None:
    word, place = row.values.pop("effect", ""), row.at("effect")
    if not word or (FILLERS.meaning(word) and not effects.has(word)):
        return
    if reveals and not effects.has(word) and (insight := INSIGHTS.meaning(word)):
        row.values["reveals"] = insight
    elif table.complete and not table.rows:
        # Not an error: before there were effects, masters kept their own notes under this heading.
        message = phrase(
            "There is no effect “{word}”, since the game has no table of effects. "
            "Add one. If this column is only for you, start its heading with #.",
            word=excerpt(word),
        )
        problems.warn(place, message)
    else:
        for found in effects.one(word, place, hint=if_own("effect")):
            row.values["effect"] = found


def _link_disguises(rows: Sequence[Row], drugs: Index, problems: Problems) -> None:
    disguised = [row for row in rows if "looks_like" in row.values]
    disguised_ids = {row.id for row in disguised}
    for row in disguised:
        place = row.at("looks_like")
        for model in drugs.one(row.values.pop("looks_like"), place, other_than=row.id):
            if model == row.id:
                message = phrase("A drug cannot look like itself. Name another, or clear the cell.")
                problems.error(place, message)
            elif model in disguised_ids:
                message = phrase("“{id}” is itself in disguise. Name a drug that is not.", id=model)
                problems.error(place, message)
            else:
                row.values["looks_like"] = model
