"""Every table's columns: how each is headed and how its cells are read."""

from collections.abc import Callable
from typing import NamedTuple

from terminal.gamefiles import limits
from terminal.gamefiles.cells import Cell, OneOf, items, minutes, name, power, text, whole
from terminal.gamefiles.keywords import COMBAT, FORMS, YES_NO, Keywords
from terminal.gamefiles.times import expiry


class Column(NamedTuple):
    read: Callable[[Cell], object]
    headings: str  # the Russian one, then any others; the English one is the column's key


_ID = Column(name, "Ид, идентификатор, код")
_NAME = Column(name, "Название, имя, наименование")
_DAMAGE = Column(whole(0), "Урон")
_COPIES = Column(whole(0, limits.CODES), "Копии, копий, количество, экземпляры, экземпляров")

COLUMNS = {
    "skills": {
        "id": _ID,
        "name": _NAME,
        "type": Column(OneOf(COMBAT), "Тип"),
        "power": Column(power, "Базовая сила, сила, боевая сила, base power"),
        "hint": Column(text, "Подсказка"),
        "special": Column(text, "Особое"),
        "weapon": Column(items, "Условия, условие, оружие, conditions"),
        "opponent_weapon": Column(items, "Оружие противника"),
        "trait": Column(items, "Черта, черты, traits"),
        "opponent_trait": Column(items, "Черта противника, черты противника"),
        "question": Column(text, "Вопрос"),
        "bonus": Column(power, "Бонус"),
        "bonus_when": Column(items, "Условие бонуса"),
        "damage": _DAMAGE,
        "actions": Column(items, "Действия"),
        "copies": _COPIES,
    },
    "weapons": {
        "id": _ID,
        "name": _NAME,
        "tags": Column(items, "Метки, теги"),
        "power": Column(power, "Сила, боевая сила"),
        "damage": _DAMAGE,
        "firearm": Column(OneOf(YES_NO), "Огнестрельное, огнестрел"),
        "copies": _COPIES,
    },
    "characters": {
        "id": _ID,
        "name": Column(name, "Имя, персонаж, имя персонажа, название, character"),
        "health": Column(whole(1), "Здоровье, хиты"),
        "traits": Column(items, "Черты"),
        "firearms": Column(items, "Стреляет из, огнестрельное, огнестрел, огнестрельное оружие"),
        "skills": Column(items, "Навыки"),
    },
    "drugs": {
        "id": _ID,
        "name": _NAME,
        "form": Column(OneOf(FORMS), "Форма"),
        "text": Column(text, "Текст, описание"),
        "copies": _COPIES,
        "doses": Column(whole(1), "Дозы, доз"),
        "expires": Column(expiry, "Годен до, срок годности"),
        "terminal": Column(name, "Терминал"),
        "giver_trait": Column(items, "Кто вводит, черта вводящего"),
        "in_combat": Column(OneOf(YES_NO), "В бою"),
        "delay": Column(minutes, "Задержка"),
        "duration": Column(minutes, "Длительность"),
        "health": Column(whole(-limits.NUMBER), "Здоровье, хиты"),
        "power": Column(power, "Сила, боевая сила"),
        "gives": Column(items, "Даёт черту, даёт"),
        "cures": Column(items, "Нейтрализует, лечит"),
        "overdose": Column(whole(1), "Передозировка"),
        "overdose_damage": Column(whole(0), "Урон от передозировки"),
        "looks_like": Column(name, "Выглядит как"),
    },
}
HEADINGS = {
    table: Keywords({key: (key, *column.headings.split(", ")) for key, column in columns.items()})
    for table, columns in COLUMNS.items()
}
