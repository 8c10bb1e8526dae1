"""Every table's columns: how each is headed and how its cells are read."""

from collections.abc import Callable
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


class Column(NamedTuple):
    read: Callable[[Cell], object]
    headings: str  # the Russian heading, then synonyms; the English one is the key in COLUMNS


_ID = Column(name, "Ид, идентификатор")
_NAME = "Название, имя, наименование"
_DAMAGE = Column(whole(0), "Урон")
_COPIES = Column(
    whole(0, limits.CODES),
    "Копии, копий, количество, кол-во, экземпляры, экземпляров, quantity, qty",
)


def _blocks(cell: Cell) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(OneOf(BLOCKS), items(cell))))


_WHAT_IT_DOES = {
    "delay": Column(minutes, "Задержка"),
    "duration": Column(minutes, "Длительность"),
    "health": Column(whole(-limits.NUMBER), "Здоровье, хиты"),
    "power": Column(power, "Сила, боевая сила"),
    "gives": Column(items, "Даёт черту, даёт"),
    "cures": Column(items, "Нейтрализует, лечит"),
    "overdose": Column(whole(1), "Передозировка"),
    "overdose_damage": Column(whole(0), "Урон от передозировки"),
}
_WHAT_FOLLOWS = {
    "blocks": Column(_blocks, "Запрещает"),
    "extra_health": Column(whole(0), "Броня"),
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
        "uses": Column(whole(1), "Применений"),
        "cooldown": Column(minutes, "Перерыв, откат"),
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
        "shot_damage": Column(whole(0), "Урон выстрела, урон от выстрела"),
        "uses": Column(whole(1), "Выстрелов, патроны, патронов, применений, shots, ammo"),
        "pierces": Column(OneOf(YES_NO), "Пробивает броню, бронебойное"),
    },
    "characters": {
        "id": _ID,
        "name": Column(name, "Имя, персонаж, имя персонажа, название, character, character name"),
        "health": Column(whole(1), "Здоровье, хиты"),
        "traits": Column(items, "Черты"),
        "bleed_out": Column(minutes, "Кровопотеря"),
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
        "doses": Column(whole(1), "Дозы, доз"),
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
