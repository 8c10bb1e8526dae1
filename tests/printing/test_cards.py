"""What a card says, and what happens when it says too much."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from terminal.printing import typeset
from terminal.printing.typeset import Box, DoesNotFit, Style, Text
from terminal.rules.game import Character, Drug, Game, Skill, Weapon
from terminal.rules.power import Power
from terminal.wording import say
from tests.printing.paper import codes, printed, text

SENTENCE = "Если противник ранен, вы можете потребовать, чтобы он бросил оружие и отступил. "
DUEL = Skill(
    "duel",
    "Duelling",
    power=Power(4, True),
    special="Salute first.",
    weapon=("sword",),
    opponent_weapon=("armed",),
    trait=("noble",),
    opponent_trait=("sober",),
    question="Is it dawn?",
    bonus=Power(2),
    bonus_when=("surrounded",),
    damage=3,
    actions=("disarm", "shame"),
)


def card(skill, language="en"):
    job, files = printed(Game(skills={skill.id: skill}), f"{skill.id}#1", language=language)
    return job, files.get("reprint.pdf")


def messages(job):
    return [say(misfit.message, "en") for misfit in job.misfits]


def test_rule_1_a_skill_card_shows_all_that_is_needed_to_play_it():
    words = text(card(DUEL)[1])
    for part in (
        *("Duelling", "COMBAT SKILL", "4+", "plus weapon, drugs and bonus", "Salute first."),
        *("sword", "any weapon", "noble", "sober", "Is it dawn?"),
        *("+2 when surrounded", "Damage 3", "disarm, shame"),
    ):
        assert part in words


@pytest.mark.parametrize(("bonus", "hint"), [(0, "plus drugs."), (1, "plus drugs and bonus.")])
def test_a_bare_handed_skill_does_not_invite_a_weapon(bonus, hint):
    words = text(card(Skill("boxing", "Boxing", weapon=("unarmed",), bonus=Power(bonus)))[1])
    assert hint in words
    assert "Damage 1" in words
    assert "weapon" not in words


def test_a_masters_hint_replaces_the_generated_one():
    words = text(card(replace(DUEL, hint="Count to ten."))[1])
    assert "Count to ten." in words
    assert "plus weapon" not in words


def test_a_firearm_shows_its_power_tags_and_both_kinds_of_damage():
    musket = Weapon("musket", "Musket", ("long gun",), Power(-1), 4, firearm=True)
    words = text(printed(Game(weapons={"musket": musket}), "musket#1")[1]["reprint.pdf"])
    for part in ("Musket", "FIREARM", "-1", "long gun", "Damage 4", "deals 2 damage"):
        assert part in words


@pytest.mark.parametrize("sentences", [1, 4, 7])
def test_long_russian_text_wraps_and_shrinks_clear_of_the_code(sentences):
    job, pdf = card(Skill("a", "Двуручное фехтование", special=SENTENCE * sentences), "ru")
    assert job.misfits == []
    assert (SENTENCE * sentences).replace(" ", "") in text(pdf).replace(" ", "")
    assert len(codes(pdf)) == 1


@pytest.mark.parametrize(("field", "named"), [("special", "Special"), ("name", "Name")])
def test_what_cannot_fit_is_reported_by_card_and_field_and_not_printed(field, named):
    job, pdf = card(replace(DUEL, **{field: SENTENCE * 400}))
    assert messages(job) == [f"duel: “{named}” does not fit even in the smallest type. Shorten it."]
    assert pdf is None
    assert [it.ref for it in job.left_out] == ["duel#1"]


def test_a_long_name_still_gets_its_badge_checklist_and_cards():
    name = "Его Высокопревосходительство граф Александр Константинович Воронцов-Дашков"
    count = Character("count", name, skills=("duel",))
    job, _ = printed(Game(skills={"duel": DUEL}, characters={"count": count}), language="ru")
    assert job.misfits == []


@pytest.mark.parametrize("form", ["syringe", "pill", "liquid"])
def test_a_wordy_label_grows_taller(form):
    drugs = {"a": Drug("a", "Сыворотка", form, SENTENCE * 4)}
    _, files = printed(Game(drugs=drugs), "a#1", language="ru")
    assert (SENTENCE * 4).strip() in text(files["reprint.pdf"])


def test_a_name_is_never_markup():
    job, pdf = card(replace(DUEL, name="<b>[/]&amp;{x}", special="a\x1b[1m (b\\ и\u0306\u200b"))
    assert job.misfits == []
    assert "<b>[/]&amp;{x}" in text(pdf)
    assert "a?[1m (b\\ й" in text(pdf)


@given(
    st.lists(st.text("жЩi-,", min_size=1, max_size=40), max_size=30).map(" ".join),
    st.booleans(),
    st.sampled_from([None, Box(15, 10, 25, 30)]),
)
def test_text_is_set_whole_and_inside_its_box_or_not_at_all(words, centred, clear):
    box = Box(0, 0, 40, 30)
    try:
        setting = typeset.fit((Text("", words, Style(centred=centred)),), box, clear)
    except DoesNotFit:
        assert len(words) > 60
        return
    assert "".join(line.text for line in setting.lines).replace(" ", "") == words.replace(" ", "")
    assert setting.height <= box.height
    for line in setting.lines:
        edge = clear.x if clear and line.baseline > clear.y else box.width
        assert 0 <= line.x <= line.x + line.width <= edge
        assert line.size >= typeset.SMALLEST
