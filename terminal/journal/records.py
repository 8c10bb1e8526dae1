"""An event as a TinyDB document, and the fast way back from a file's lines."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from terminal.rules.events import Event

# The seal vouches for this layout, so a start need not parse every event's data.
_LINE = re.compile(
    r'\n"\d+":\{"id":"([^"]+)","rank":"([^"]+)","serial":(\d+),"at":"([^"]+)",'
    r'"kind":(".*?"),"terminal":(".*?"),"data":(.*)\}'
)
_name = lru_cache(maxsize=256)(json.loads)
_decode = json.JSONDecoder().raw_decode


class Data(Mapping[str, Any]):
    """An event's data, parsed when first read: the state depends on few of a round's details."""

    __slots__ = ("_content",)

    def __init__(self, text: str) -> None:
        self._content: str | dict[str, Any] = text

    def _parsed(self) -> dict[str, Any]:
        content = self._content
        if isinstance(content, str):
            parsed: dict[str, Any] = _decode(content)[0]
            content = self._content = parsed
        return content

    def __getitem__(self, key: str) -> Any:
        return self._parsed()[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self._parsed().get(key, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parsed())

    def __len__(self) -> int:
        return len(self._parsed())

    def __repr__(self) -> str:
        return repr(self._parsed())


def document_of(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "rank": event.rank.isoformat(),
        "serial": event.serial,
        "at": event.at.isoformat(),
        "kind": event.kind,
        "terminal": event.terminal,
        "data": dict(event.data),
    }


def events_in(body: str) -> list[Event]:
    time = datetime.fromisoformat
    return [
        Event(time(rank), int(serial), id, _name(kind), time(at), _name(terminal), Data(data))
        for id, rank, serial, at, kind, terminal, data in _LINE.findall(body)
    ]
