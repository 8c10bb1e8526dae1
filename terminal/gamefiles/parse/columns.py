"""Every table's columns: how each is headed and how its cells are read."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.keywords import BLOCKS, COMBAT, FORMS, OUTCOMES, YES_NO, Keywords
from terminal.gamefiles.parse.cells import (
    Cell,
    OneOf,
    condition,
    items,
    minutes,
    name,
    power,
    terminal_name,
    text,
    weapon_condition,
    whole,
)
from terminal.gamefiles.parse.times import expiry
from terminal.gamefiles.parse.units import COPIES, DAMAGE, DOSES, NONE, POINTS, TIME, USES, Units


class Column(NamedTuple):
    read: Callable[[Cell], object]
    headings: str  # the Russian heading, then synonyms; the English one is the key in COLUMNS
    units: Units = NONE  # which its heading may name


def _count(least: int, units: Units, headings: str, most: int = limits.NUMBER) -> Column:
    return Column(whole(least, most, units), headings, units)


def _time(headings: str) -> Column:
    return Column(minutes, headings, TIME)


_ID = Column(name, "Ид, идентификатор")
_NAME = "Название, имя, наименование"
_DAMAGE = _count(0, DAMAGE, "Урон")
_COPIES = _count(
    0,
    COPIES,
    "Копии, копий, количество, кол-во, экземпляры, экземпляров, quantity, qty",
    limits.CODES,
)


def _blocks(cell: Cell) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(OneOf(BLOCKS), items(cell))))


_WHAT_IT_DOES = {
    "delay": _time("Задержка"),
    "duration": _time("Длительность"),
    "health": _count(-limits.NUMBER, POINTS, "Здоровье, хиты"),
    "power": Column(power, "Сила, боевая сила"),
    "gives": Column(items, "Даёт черту, даёт"),
    "cures": Column(items, "Нейтрализует, лечит"),
    "overdose": _count(1, DOSES, "Передозировка"),
    "overdose_damage": _count(0, DAMAGE, "Урон от передозировки"),
}
_WHAT_FOLLOWS = {
    "blocks": Column(_blocks, "Запрещает"),
    "extra_health": _count(0, POINTS, "Броня"),
    "then": Column(items, "Затем"),
    "feels": Column(text, "Ощущение"),
    "state": Column(OneOf(OUTCOMES), "Исход"),
    "target": Column(condition, "На кого"),
    "otherwise": Column(name, "Иначе"),
    "until": Column(condition, "Кончается, пока не, до"),
    "changes": Column(items, "Меняет, изменения"),
}
COLUMNS = {
    "skills": {
        "id": _ID,
        "name": Column(name, f"{_NAME}, навык, название навыка, skill, skill name"),
        "type": Column(OneOf(COMBAT), "Тип"),
        "power": Column(power, "Базовая сила, сила, боевая сила, base power"),
        "hint": Column(text, "Подсказка"),
        "special": Column(text, "Особое"),
        "weapon": Column(weapon_condition, "Условия, условие, оружие, conditions"),
        "opponent_weapon": Column(weapon_condition, "Оружие противника"),
        "trait": Column(condition, "Черта, черты, traits"),
        "opponent_trait": Column(condition, "Черта противника, черты противника"),
        "question": Column(text, "Вопрос"),
        "bonus": Column(power, "Бонус"),
        "bonus_when": Column(weapon_condition, "Условие бонуса"),
        "damage": _DAMAGE,
        "actions": Column(items, "Действия"),
        "copies": _COPIES,
        "uses": _count(1, USES, "Применений"),
        "cooldown": _time("Перерыв, откат"),
        "effect": Column(text, "Эффект"),
    },
    "weapons": {
        "id": _ID,
        "name": Column(name, f"{_NAME}, оружие, название оружия, weapon, weapon name"),
        "tags": Column(items, "Метки, теги"),
        "power": Column(power, "Сила, боевая сила"),
        "damage": _DAMAGE,
        "firearm": Column(OneOf(YES_NO), "Огнестрельное, огнестрел"),
        "copies": _COPIES,
        "effect": Column(text, "Эффект"),
        "shot_damage": _count(0, DAMAGE, "Урон выстрела, урон от выстрела"),
        "uses": _count(1, USES, "Выстрелов, патроны, патронов, применений, shots, ammo"),
        "pierces": Column(OneOf(YES_NO), "Пробивает броню, бронебойное"),
    },
    "characters": {
        "id": _ID,
        "name": Column(name, "Имя, персонаж, имя персонажа, название, character, character name"),
        "health": _count(1, POINTS, "Здоровье, хиты"),
        "traits": Column(items, "Черты"),
        "bleed_out": _time("Кровопотеря"),
        "firearms": Column(items, "Стреляет из, огнестрельное, огнестрел, огнестрельное оружие"),
        "skills": Column(items, "Навыки"),
        "items": Column(items, "Предметы, в конверте"),
        "effects": Column(items, "Эффекты"),
        "knows": Column(items, "Отличает, знает"),
    },
    "drugs": {
        "id": _ID,
        "name": Column(name, f"{_NAME}, препарат, название препарата, drug, drug name"),
        "form": Column(OneOf(FORMS), "Форма"),
        "text": Column(text, "Текст, описание"),
        "copies": _COPIES,
        "doses": _count(1, DOSES, "Дозы, доз"),
        "expires": Column(expiry, "Годен до, срок годности"),
        "terminal": Column(terminal_name, "Терминал"),
        "giver_trait": Column(condition, "Кто вводит, черта вводящего"),
        "in_combat": Column(OneOf(YES_NO), "В бою"),
        **_WHAT_IT_DOES,
        "looks_like": Column(name, "Выглядит как"),
        **_WHAT_FOLLOWS,
    },
    "effects": {
        "id": _ID,
        "name": Column(name, f"{_NAME}, эффект, название эффекта, effect, effect name"),
        **_WHAT_IT_DOES,
        **_WHAT_FOLLOWS,
        "when": Column(condition, "Когда"),
    },
}
LIMITING = ("uses", "duration", "expires", "overdose")
"""An empty cell means no limit here, and so does “unlimited”."""
ONCE_UNREAD = frozenset(
    (
        *_WHAT_FOLLOWS,
        "uses",
        "cooldown",
        "bleed_out",
        "effect",
        "shot_damage",
        "pierces",
        "effects",
        "knows",
    )
)
"""Earlier releases passed over these headings, so a game may keep its own notes under one."""
HEADINGS = {
    table: Keywords({key: (key, *column.headings.split(", ")) for key, column in columns.items()})
    for table, columns in COLUMNS.items()
}
_WITH_UNIT = re.compile(r"(.+?)[ _(\[,/:–—-]+(?:(?:in|в)[ _])?([^\W_]+)[ .:*)\]]*", re.IGNORECASE)
_LONGEST_HEADING = 100  # longer cells are not worth comparing
_BETWEEN_WORDS = re.compile(r"(?: -|[ /|\\()\[\],–—])+")
_LONGEST_HALF = 4  # words


class Heading(NamedTuple):
    column: str | None = None
    unit: int | None = None


@lru_cache(maxsize=4096)
def heading_of(table: str, title: str) -> Heading:
    """What "Duration", "Duration (sec)" or "Длительность / Duration" means in this table."""
    if len(title) > _LONGEST_HEADING:
        return Heading()
    heading = _in_one_language(table, title)
    if heading.column or not (re.search("[A-Za-z]", title) and re.search("[А-я]", title)):
        return heading
    words = _BETWEEN_WORDS.split(title)  # as in "Сила (Power)"
    for at in range(1, min(len(words), _LONGEST_HALF + 1)):
        first = _in_one_language(table, " ".join(words[:at]))
        second = first.column and _in_one_language(table, " ".join(words[at:]).strip())
        if second and first.column == second.column:
            units = {first.unit, second.unit} - {None}
            return Heading() if len(units) > 1 else Heading(first.column, first.unit or second.unit)
    return Heading()


def _in_one_language(table: str, title: str) -> Heading:
    if column := HEADINGS[table].meaning(title):
        return Heading(column)
    subject, word = with_unit(title)
    if word and (column := HEADINGS[table].meaning(subject)):
        unit = COLUMNS[table][column].units.meaning(word)
        return Heading(column, unit) if unit else Heading()
    return Heading()


def with_unit(title: str) -> tuple[str, str]:
    """The title's start, and the last word, which may be a unit."""
    match = _WITH_UNIT.fullmatch(title[:_LONGEST_HEADING])
    return (match[1], match[2]) if match else (title, "")
