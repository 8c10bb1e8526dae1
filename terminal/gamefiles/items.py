"""What characters start with: doses of `effects`, and numbered copies of `items`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from terminal.gamefiles import limits
from terminal.gamefiles.check.links import Index, drugs_and_effects
from terminal.gamefiles.language.vocabulary import as_typed_or_mended
from terminal.gamefiles.parse.tables import Row, Table, if_own
from terminal.gamefiles.problems import Place, Problems
from terminal.rules.envelopes import Envelopes
from terminal.rules.names import fold
from terminal.wording import Words, phrase
from terminal.wording.excerpt import excerpt

_MOST = 100  # items in one envelope
_MOST_DOSES = 99  # of one drug or effect
_COPY = re.compile(r"(.+)#([1-9][0-9]{0,8})")
_N = r"(?P<n>[0-9]{1,6})(?: ?(?:шт|штуки?|pcs)\.?)?"
_COUNTED = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?P<name>.+?)(?: [xх]| ?[×*]) ?{_N}",  # morphine x2
        rf"(?P<name>.+?) ?\([xх×]?{_N}\)",  # morphine (2)
        rf"{_N}(?: ?[xх] | ?[×*] ?| )(?P<name>.+)",  # 2 morphine
        r"(?P<name>.+?)(?: [-–—])? (?P<n>[0-9]{1,6}) ?(?:шт|штуки?|pcs)\.?",  # морфин 2 шт.
    )
)


def link_items(tables: Mapping[str, Table], problems: Problems) -> None:
    """Replace each character's items with exact ids, one for each copy."""
    stock = _stock(tables)
    # An incomplete table makes Index leave unknown names to us.
    index = Index("weapons", Table(list(stock.values()), complete=False), problems)
    complete = tables["weapons"].complete and tables["drugs"].complete
    for row in tables["characters"].rows:
        if "items" not in row.values:
            continue
        place, ids = row.at("items"), list[str]()
        for name, count in _names_and_counts(index, row.values["items"]):
            ids += index.one(name, place) * min(count, _MOST + 1)
            if complete and not index.has(name):
                _report_unknown(name, index, place, problems)
        if len(ids) > _MOST:
            problems.error(place, phrase("An envelope holds at most {n} items.", n=_MOST))
            ids = []
        row.values["items"] = tuple(ids)


def link_doses(tables: Mapping[str, Table], problems: Problems) -> None:
    """Replace each character's effects with exact ids, one for each dose."""
    index = Index("both", drugs_and_effects(tables), problems)
    for row in tables["characters"].rows:
        if "effects" not in row.values:
            continue
        place, doses = row.at("effects"), Counter[str]()
        for name, count in _names_and_counts(index, row.values["effects"]):
            doses.update(dict.fromkeys(index.one(name, place, hint=if_own("effects")), count))
        if max(doses.values(), default=0) > _MOST_DOSES:
            message = phrase("A character starts with at most {n} doses of each.", n=_MOST_DOSES)
            problems.error(place, message)
            doses.clear()
        row.values["effects"] = tuple(doses.elements())


def pack_envelopes(
    tables: Mapping[str, Table], printed: Mapping[str, str], problems: Problems
) -> Envelopes:
    """A copy that is already in an envelope stays there, so one edit repacks no other envelope."""
    stock = _stock(tables)
    rows = {row.id: row for row in tables["characters"].rows if row.values.get("items")}
    takers: dict[str, list[str]] = defaultdict(list)  # a character's id for each copy wanted
    for row in rows.values():
        for item in row.values["items"]:
            takers[item].append(row.id)
    packed: dict[str, dict[int, str]] = defaultdict(dict)
    for ref, holder in printed.items():
        if holder and (copy := _COPY.fullmatch(ref)):
            packed[fold(copy[1])][int(copy[2])] = fold(holder)
    shares = {}
    for item, ids in takers.items():
        if "copies" in stock[item].cells and "copies" not in stock[item].values:
            continue  # that cell's error is reported already
        copies = stock[item].values.get("copies", 1)
        if len(ids) <= copies:
            shares[item] = _share_out(item, copies, Counter(ids), packed[fold(item)])
        else:
            first_without = rows[ids[copies]]
            problems.error(first_without.at("items"), _shortage(stock[item], copies, ids))

    def contents(row: Row) -> tuple[str, ...]:
        items = (item for item in dict.fromkeys(row.values["items"]) if item in shares)
        return tuple(ref for item in items for ref in shares[item][row.id])

    return Envelopes({id: contents(row) for id, row in rows.items()})


def _stock(tables: Mapping[str, Table]) -> dict[str, Row]:
    return {row.id: row for table in ("weapons", "drugs") for row in tables[table].rows}


def _names_and_counts(index: Index, listed: Sequence[str]) -> Iterator[tuple[str, int]]:
    for word in index.words(listed, partial(_names_a_row, index)):
        yield (word, 1) if index.has(word) else _counted(word)


def _names_a_row(index: Index, word: str) -> bool:
    return index.has(word) or index.has(_counted(word)[0])


def _counted(word: str) -> tuple[str, int]:
    short = len(word) <= 2 * limits.NAME_LETTERS
    match = as_typed_or_mended(word, *_COUNTED) if short else None
    return (match["name"], int(match["n"])) if match else (word, 1)


def _share_out(
    item: str, copies: int, holders: Counter[str], packed: Mapping[int, str]
) -> dict[str, list[str]]:
    ids = {fold(holder): holder for holder in holders}
    numbers: dict[str, list[int]] = {holder: [] for holder in holders}
    for number, was in sorted(packed.items()):
        if number <= copies and (holder := ids.get(was)) and len(numbers[holder]) < holders[holder]:
            numbers[holder].append(number)
    kept = {number for own in numbers.values() for number in own}
    spare = (number for number in range(1, copies + 1) if number not in kept)
    for holder, count in holders.items():
        numbers[holder] += islice(spare, count - len(numbers[holder]))
    return {holder: [f"{item}#{n}" for n in sorted(own)] for holder, own in numbers.items()}


def _report_unknown(name: str, index: Index, place: Place, problems: Problems) -> None:
    missing = phrase("There is no weapon or drug “{word}”.", word=excerpt(name))
    other = phrase(
        "Add it, or correct the name. Props with no card go in a column whose heading "
        "starts with #."
    )
    problems.error(place, missing, problems.guess(excerpt(fold(name)), index.known) or other)


def _shortage(item: Row, copies: int, takers: list[str]) -> Words:
    return phrase(
        "Too few copies of “{name}”: the envelopes need {wanted} ({holders}), and there "
        "are {copies}. Ask for more in {place}.",
        name=item.values.get("name", item.id),
        wanted=len(takers),
        holders=excerpt(", ".join(dict.fromkeys(takers))),
        copies=copies,
        place=item.at("copies").words(),
    )
