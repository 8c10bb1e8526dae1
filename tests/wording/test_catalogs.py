"""Each language's catalogs match the source: nothing missing, stale, doubled or misnamed."""

import re
import string
from collections import Counter
from pathlib import Path

import polib
import pytest
from babel.messages.extract import extract_from_file

import terminal
from terminal.wording.languages import ENGLISH, LANGUAGES

SOURCE = Path(terminal.__file__).parent
KEYWORDS = {"phrase": (1,), "phrase_in": ((1, "c"), 2), "counted": (1, 2)}


@pytest.fixture(scope="module")
def phrases():
    return {
        (context, message if isinstance(message, str) else message[0]): path.relative_to(SOURCE)
        for path in SOURCE.rglob("*.py")
        for _, message, _, context in extract_from_file("python", path, KEYWORDS)
    }


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != ENGLISH])
def catalogs(request):
    paths = (SOURCE / "wording" / request.param).glob("*.po")
    return {path.name: polib.pofile(str(path)) for path in paths}


@pytest.fixture(scope="module")
def entries(catalogs):
    return [(name, entry) for name, catalog in catalogs.items() for entry in catalog]


def names_in(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_phrase_is_translated(phrases, entries):
    known = {(entry.msgctxt, entry.msgid) for _, entry in entries if entry.translated()}
    assert [f"{path}: {key[1]}" for key, path in phrases.items() if key not in known] == []


def test_no_translation_outlives_its_phrase(phrases, entries):
    assert [(file, e.msgid) for file, e in entries if (e.msgctxt, e.msgid) not in phrases] == []


def test_no_phrase_is_translated_twice(entries):
    times = Counter((entry.msgctxt, entry.msgid) for _, entry in entries)
    assert [(file, e.msgid) for file, e in entries if times[e.msgctxt, e.msgid] > 1] == []


def test_translations_use_the_same_values_and_every_plural(catalogs, entries):
    [rule] = {catalog.metadata["Plural-Forms"] for catalog in catalogs.values()}
    plurals = int(re.search(r"nplurals=(\d)", rule)[1])
    for _, entry in entries:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (plurals if entry.msgid_plural else 1), entry.msgid
        for form in forms:
            assert names_in(form) == names_in(entry.msgid_plural or entry.msgid), entry.msgid
