"""The text that an xlsx number format, such as `0.0" sec"`, makes of a value."""

import operator
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from terminal.gamefiles.parse.cells import shown

_TOKENS = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|[_*].|\[\$(?P<currency>[^\]-]*)[^\]]*\]'
    r"|\[(?P<test>[<>]?=|<>|[<>]) *(?P<bound>-?[0-9]*\.?[0-9]+)\]"
    r"|(?P<elapsed>\[[hms]+\])|\[[^\]]*\]|(?P<sign>general|e[+-]|.)",
    re.IGNORECASE,
)
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<>": operator.ne,
}
_LONGEST = 255  # as in Excel


class Section(NamedTuple):
    """One of the parts that semicolons divide a format into."""

    signs: str = ""  # a letter for each piece: its own, @ for the value as it is, or " for a text
    pieces: tuple[str, ...] = ()
    test: tuple[str, float] | None = None
    has_minus: bool = True  # False in the section for negative numbers, which writes its own


_AS_IT_IS = Section("@", ("@",))


def section_for(code: str, value: float | str) -> Section:
    for_numbers, for_text = _sections(code[:_LONGEST])
    if isinstance(value, str):
        return for_text
    fitting = (it for it in for_numbers if not it.test or _TESTS[it.test[0]](value, it.test[1]))
    return next(fitting, _AS_IT_IS)


@lru_cache(maxsize=256)
def _sections(code: str) -> tuple[list[Section], Section]:
    sections, for_text = [Section()], _AS_IT_IS
    for token in _TOKENS.finditer(code):
        last, sign = sections[-1], token["sign"]
        if sign == ";":
            sections.append(Section())
        elif token["test"]:
            sections[-1] = last._replace(test=(token["test"], float(token["bound"])))
        elif piece := sign or token["elapsed"]:
            letter = "@" if piece.lower() == "general" else piece.lower()[0]
            sections[-1] = last._replace(signs=last.signs + letter, pieces=(*last.pieces, piece))
        elif piece := token["quoted"] or token["escaped"] or token["currency"]:
            sections[-1] = last._replace(signs=last.signs + '"', pieces=(*last.pieces, piece))
    if len(sections) > 3 or "@" in sections[-1].pieces:
        for_text = sections.pop()
    # Unless they have tests of their own, they are for positive numbers, negative ones and zero.
    tests = {2: [(">=", 0.0)], 3: [(">", 0.0), ("<", 0.0)]}.get(len(sections), [])
    if len(sections) > 1 and sections[1].test in (None, ("<", 0)):
        sections[1] = sections[1]._replace(has_minus=False)
    for at, test in enumerate(tests):
        sections[at] = sections[at]._replace(test=sections[at].test or test)
    return sections, for_text


def written(value: float | str, section: Section) -> str:
    """Thousands are not set apart: the sign for that is the reader's computer's, not the file's."""
    signs, pieces = section.signs, list(section.pieces)
    if isinstance(value, str):
        return "".join(value if it == "@" else pieces[at] for at, it in enumerate(signs))
    number = abs(value) * 100 ** min(1, signs.count("%"))
    if whole := re.search(r'@|[0#?][0#?," ]*/[0-9#?]+|[0#?][0#?.,]*e[0#]+', signs):
        pieces[whole.start() : whole.end()] = [_in_one_piece(number, whole[0])]
    elif re.search("[0#?]", signs):
        _fill_in(number, signs, pieces)
    return "-" * (value < 0 and section.has_minus) + "".join(pieces)


def _in_one_piece(number: float, signs: str) -> str:
    if "/" in signs:
        below = signs.partition("/")[2]
        if below.isdigit() and int(below):
            return f"{round(Fraction(number) * int(below))}/{below}"
        return str(Fraction(number).limit_denominator(10 ** len(below) - 1))
    if "e" in signs:
        return f"{number:.{len(signs.partition('e')[0].partition('.')[2])}E}"
    return shown(number)


def _fill_in(number: float, signs: str, pieces: list[str]) -> None:
    """Put the number's digits in the places of the signs 0, # and ?."""
    point = signs.find(".") if "." in signs else len(signs)
    places = [at for at, sign in enumerate(signs) if sign in "0#?"]
    units, decimals = [at for at in places if at < point], [at for at in places if at > point]
    for commas in re.finditer("(?<=[0#?]),+", signs):
        pieces[commas.start() : commas.end()] = [""] * len(commas[0])
        if commas.end() not in places:  # commas after the last digit count in thousands
            number /= 1000.0 ** min(9, len(commas[0]))
    whole, _, fraction = f"{number * (1 + 1e-15):.{len(decimals)}f}".partition(".")  # halves go up
    whole, fraction = whole.lstrip("0"), fraction.rstrip("0")
    for count, at in enumerate(decimals):
        pieces[at] = fraction[count : count + 1] or "0" * (signs[at] == "0")
    for at in reversed(units):
        digits, whole = (whole, "") if at == units[0] else (whole[-1:], whole[:-1])
        pieces[at] = digits or "0" * (signs[at] == "0")
    if "." in signs:
        pieces[point] = whole + "." * (not decimals or any(pieces[at] for at in decimals))
