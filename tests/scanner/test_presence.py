from terminal.scanner.sighting import Sighting
from terminal.scanner.tracking.presence import Presence

PLACES = {"a": 100, "b": 400}


def reports(*frames, presence=None, step=0.1):
    """A frame is a string: "a" is a card read, "A" the same card seen but unread."""
    presence = presence or Presence()
    answers = [
        presence.see(
            [
                Sighting(PLACES[it.lower()], 100, 60, *((it,) if it.islower() else (None, "help")))
                for it in frame
            ],
            index * step,
        )
        for index, frame in enumerate(frames)
    ]
    return {index: "".join(cards) for index, cards in enumerate(answers) if cards}


def test_a_card_held_in_view_counts_once_and_at_once():
    assert reports(*"a" * 100) == {0: "a"}


def test_a_card_that_flickers_out_counts_once():
    assert reports("a", *[""] * 7, "a", "", "a") == {0: "a"}


def test_a_card_taken_away_for_a_second_counts_again():
    assert reports("a", *[""] * 10, "a") == {0: "a", 11: "a"}


def test_a_card_that_stays_in_place_but_blurs_for_a_while_counts_once():
    assert reports("a", *"A" * 30, "a") == {0: "a"}


def test_a_stalled_machine_does_not_count_a_card_again():
    assert reports("a", "", "a", "a", step=5) == {0: "a"}


def test_a_held_card_does_not_block_the_next():
    assert reports("a", "a", "ab", "Ab") == {0: "a", 2: "b"}


def test_a_held_card_that_blurs_does_not_delay_the_next():
    assert reports("a", "Ab") == {0: "a", 1: "b"}


def test_cards_that_arrive_together_are_reported_together_though_one_reads_later():
    assert reports("aB", "aB", "ab", "ab") == {2: "ab"}


def test_a_card_waits_only_briefly_for_a_neighbour_that_never_reads():
    assert reports(*["aB"] * 9) == {4: "a"}


def test_a_hint_needs_several_frames_and_ends_with_the_read():
    for frames, hint in (("A", None), ("AAAA", "help"), ("AAAAa", None)):
        reports(*frames, presence=(presence := Presence()))
        assert presence.hint == hint


def test_a_card_is_in_view_from_its_report_until_it_has_missed_three_frames():
    presence, card, unread = Presence(), Sighting(50, 50, 40, "a"), Sighting(300, 50, 40)
    views = []
    for index, frame in enumerate([[card, unread], [card], [], [], []]):
        presence.see(frame, index / 10)
        views.append("".join(presence.in_view))
    assert views == ["", "a", "a", "a", ""]
