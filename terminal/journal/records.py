"""An event as a TinyDB document and as a line of a file, and the fast way back."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from terminal.rules.events import Event

# The seal vouches for this layout, so a start need not parse every event's data.
_LINE = re.compile(
    r'\n"\d+":\{"id":"([^"]+)","at":"([^"]+)","serial":(\d+),'
    r'"kind":(".*?"),"terminal":(".*?"),"data":(.*)\}'
)
_MISSING = object()
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_decode = json.JSONDecoder().raw_decode


def to_json(value: object) -> str:
    # A lone surrogate, as in a name from a misconfigured shell, becomes its JSON escape.
    return _encode(value).encode(errors="backslashreplace").decode()


@lru_cache(maxsize=2048)
def _value(text: str) -> Any:
    """Most names and wounds recur all night."""
    return _decode(text)[0]


@lru_cache(maxsize=256)
def _label(key: str) -> str:
    return f"\t{to_json(key)}:"


class Data(Mapping[str, Any]):
    """An event's data, kept as JSON text. Values are shared between events: never change one.

    A tab, which JSON allows between values and never inside one, stands before each key of the
    top level. So a round's wounds are read without parsing its line-up.
    """

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "Data":
        if isinstance(data, cls):
            return data
        return cls("{" + ",".join(_label(key) + to_json(it) for key, it in data.items()) + "}")

    def get(self, key: str, default: Any = None) -> Any:
        _, found, rest = self.text.partition(_label(key))
        return _value(rest.partition("\t")[0]) if found else default

    def __getitem__(self, key: str) -> Any:
        value = self.get(key, _MISSING)
        if value is _MISSING:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (_value(part) for part in self.text.split("\t")[1:])

    def __len__(self) -> int:
        return self.text.count("\t")

    def __repr__(self) -> str:
        return repr(dict(self))


def document_of(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "at": event.at.isoformat(),
        "serial": event.serial,
        "kind": event.kind,
        "terminal": event.terminal,
        "data": event.data,
    }


def line_of(document: Mapping[str, Any]) -> str:
    if "data" not in document:
        return to_json(document)
    head = to_json({**document, "data": 0}).removesuffix("0}")
    return f"{head}{Data.of(document['data']).text}}}"


def events_in(body: str) -> list[Event]:
    time, make = datetime.fromisoformat, Event._make
    return [
        make((time(at), int(serial), id, _value(kind), _value(terminal), Data(data)))
        for id, at, serial, kind, terminal, data in _LINE.findall(body)
    ]
