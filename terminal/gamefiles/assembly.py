"""A folder's settings and tables -> its Game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from terminal.gamefiles import limits
from terminal.gamefiles.check.effects import check_effects
from terminal.gamefiles.check.ids import check_ids
from terminal.gamefiles.check.links import link
from terminal.gamefiles.items import link_doses, link_items, pack_envelopes
from terminal.gamefiles.parse.tables import Table
from terminal.gamefiles.printed import Record
from terminal.gamefiles.problems import Place, Problems
from terminal.gamefiles.read.sources import read_tables
from terminal.gamefiles.settings import SETTINGS_FILE, read_settings
from terminal.rules.cards import Control
from terminal.rules.game import Character, Drug, EffectRow, Game, Skill, Weapon
from terminal.rules.names import fold, folded
from terminal.wording import phrase


def read_game(folder: Path, record: Record, problems: Problems) -> tuple[Game, dict[str, Table]]:
    """As much of the game as could be read, and the rows behind it."""
    printed = record.envelopes()
    game = read_settings(folder, problems)
    tables = read_tables(folder, game.language, problems)
    check_ids(tables, record, problems)
    link(tables, problems)
    link_items(tables, problems)
    link_doses(tables, problems)

    def fields(table: str) -> Iterator[dict[str, Any]]:
        return ({"name": row.id, **row.values, "id": row.id} for row in tables[table].rows)

    characters = {it["id"]: Character(**it) for it in fields("characters")}
    owned = {skill for character in characters.values() for skill in character.skills}
    # A skill whose ownerless card is already printed keeps that card when it gains an owner.
    on_paper = folded(printed)
    personal = {skill for skill in owned if fold(f"{skill}#1") not in on_paper}
    weapons = {it["id"]: Weapon(**it) for it in fields("weapons")}

    def named(skill: Skill) -> Skill:
        names = (weapons[it].name if it in weapons else it for it in skill.weapon)
        return replace(skill, weapon_names=tuple(names))

    game = replace(
        game,
        characters=characters,
        envelopes=pack_envelopes(tables, printed, problems),
        skills={it["id"]: named(_skill(it, it["id"] in personal)) for it in fields("skills")},
        weapons=weapons,
        drugs={it["id"]: Drug(**it) for it in fields("drugs")},
        effects={it["id"]: EffectRow(**it) for it in fields("effects")},
    )
    check_effects(game, tables, problems)
    return game, tables


def within_limit(game: Game, tables: Mapping[str, Table], problems: Problems) -> bool:
    """Whether the number of cards is within the limit. If not, report the row with the most.

    The cards are only counted, never built.
    """
    name_cards = 2 if game.settings.proof == "private" else 1
    counts = {
        **{it.id: name_cards + len(it.skills) for it in game.characters.values()},
        **{it.id: it.copies for it in game.skills.values()},
        **{it.id: it.copies for it in game.weapons.values()},
        **{it.id: it.copies for it in game.drugs.values()},
    }
    total = sum(counts.values()) + game.blanks + len(Control) + 1
    if total <= limits.CODES:
        return True
    place, most = Place(SETTINGS_FILE, column="blanks"), game.blanks
    for name, table in tables.items():
        for row in table.rows if name != "effects" else ():
            if counts[row.id] > most:
                place, most = row.at("skills" if name == "characters" else "copies"), counts[row.id]
    message = phrase(
        "The game has too many cards: {total}, and the limit is {limit}. Ask for fewer copies.",
        total=total,
        limit=limits.CODES,
    )
    problems.error(place, message)
    return False


def _skill(fields: dict[str, Any], only_personal: bool) -> Skill:
    fields.setdefault("copies", 0 if only_personal else 1)
    return Skill(combat=fields.pop("type", True), **fields)
