import threading
import wave

import numpy as np
import pytest

from terminal.upkeep.doctor import check_sound
from terminal.upkeep.sound import speakers
from terminal.upkeep.sound.signals import Sound
from terminal.upkeep.sound.speakers import Player
from terminal.upkeep.sound.tunes import ACCEPTED, BYTES_A_SECOND, REFUSED, samples
from terminal.wording import say


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Adds sound cards to an appliance that has only a webcam's microphone."""

    def add(*names, stream="pcm0p"):
        for name in names:
            card = tmp_path / "asound" / f"card{len(list(tmp_path.glob('asound/*')))}"
            (card / stream).mkdir(parents=True)
            (card / "id").write_text(f"{name}\n")

    monkeypatch.setattr(speakers, "CARDS", tmp_path / "asound")
    monkeypatch.setattr(speakers, "_displays", {})
    monkeypatch.setenv("LARP_SPEAKER", "all")
    add("Webcam", stream="pcm0c")
    return add


def test_accepted_sounds_at_least_two_octaves_above_refused(programs, tmp_path):
    heard = tmp_path / "heard.wav"
    programs.add("aplay", f"cp \"$2\" '{heard}'")

    def pitch(tune):
        assert Sound().play(tune)
        with wave.open(str(heard)) as file:
            samples = np.frombuffer(file.readframes(-1), np.int16)[::2]
            return np.abs(np.fft.rfft(samples)).argmax() * file.getframerate() / len(samples)

    assert pitch(ACCEPTED) > 4 * pitch(REFUSED) > 0


def test_the_next_player_is_tried_when_one_fails(programs):
    programs.add("mute", "exit 1")
    programs.add("loud")
    assert Player("", [["absent"], ["mute"], ["loud"]]).play(ACCEPTED)
    assert not Player("", [["absent"], ["mute"]]).play(ACCEPTED)


def test_a_slow_player_neither_delays_scans_nor_builds_a_backlog(programs, tmp_path):
    programs.add("aplay", f"until [ -e '{tmp_path}/go' ]; do sleep 0.02; done")
    sound = Sound()
    for _ in range(10):
        sound.accepted()
        sound.refused()
    (tmp_path / "go").touch()
    for thread in threading.enumerate():
        if thread.name == "sound":
            thread.join()
    assert len(programs.calls("aplay")) == 2


def test_the_appliance_plays_on_every_card_that_works_even_one_plugged_in_later(plug_in, programs):
    programs.add("aplay", "[[ $* != *hdmi* ]]")
    plug_in("vc4hdmi0", "Headphones")
    sound = Sound()
    assert sound.play(ACCEPTED) == ["Headphones"]
    plug_in("UACDemoV10")
    assert sound.play(ACCEPTED) == ["Headphones", "UACDemoV10"]


@pytest.mark.parametrize(("choice", "cards"), [("uacdemov10", ["UACDemoV10"]), ("none", [])])
def test_only_the_chosen_speaker_plays(plug_in, programs, monkeypatch, choice, cards):
    plug_in("vc4hdmi0", "Headphones", "UACDemoV10")
    monkeypatch.setenv("LARP_SPEAKER", choice)
    Sound().play(ACCEPTED)
    devices = [call.split()[2] for call in programs.calls("aplay")]
    assert devices == [f"sysdefault:CARD={card}" for card in cards]


def test_a_display_gets_whole_tunes_in_one_stream_that_began_well_before(
    plug_in, programs, tmp_path
):
    heard, unplugged = tmp_path / "heard", tmp_path / "unplugged"
    slowly = "dd bs=48000 count=1 iflag=fullblock status=none"
    programs.add("aplay", f"until [ -e '{unplugged}' ]; do {slowly}; sleep 0.01; done >'{heard}'")
    plug_in("vc4hdmi0")
    try:
        assert Sound().play(ACCEPTED) == Sound().play(REFUSED) == ["vc4hdmi0"]
    finally:
        unplugged.touch()
    assert len(programs.calls("aplay")) == 1
    before, _, after = heard.read_bytes().partition(samples(ACCEPTED))
    assert len(before) >= BYTES_A_SECOND
    assert samples(REFUSED) in after


def test_a_tune_does_not_wait_in_a_buffer_on_its_way_to_a_display(plug_in, programs, tmp_path):
    heard, unplugged = tmp_path / "heard", tmp_path / "unplugged"
    slowly = "dd bs=4096 count=2 iflag=fullblock status=none"
    programs.add("aplay", f"until [ -e '{unplugged}' ]; do {slowly}; done >'{heard}'")
    plug_in("vc4hdmi0")
    try:
        for count in range(1, 6):
            Sound().play(ACCEPTED)
            assert heard.read_bytes().count(samples(ACCEPTED)) == count
    finally:
        unplugged.touch()


def test_a_display_that_was_switched_off_is_opened_again(plug_in, programs):
    programs.add("aplay", "exit 1")
    plug_in("vc4hdmi0")
    sound = Sound()
    assert sound.play(ACCEPTED) == []
    programs.add("aplay", "for _ in {1..30}; do head -c 48000 >/dev/null; sleep 0.01; done")
    assert sound.play(ACCEPTED) == ["vc4hdmi0"]


@pytest.mark.parametrize(
    ("choice", "aplay", "level", "words"),
    [
        ("all", "", "ok", "played on: Headphones, Device."),
        ("none", "", "ok", "turned off"),
        ("Boombox", "", "warning", "--speaker and one of: all, Headphones, Device."),
        ("all", "exit 1", "warning", "Plug in a USB speaker"),
        ("", "exit 1", "warning", "the system's output"),
    ],
)
def test_doctor_names_the_speakers_and_gives_a_fix_that_works(
    plug_in, programs, monkeypatch, choice, aplay, level, words
):
    plug_in("Headphones", "Device")
    monkeypatch.setenv("LARP_SPEAKER", choice)
    monkeypatch.setattr(speakers, "PLAYERS", speakers.PLAYERS[:1])
    programs.add("aplay", aplay)
    finding = check_sound(Sound())
    assert finding.level == level
    assert words in say(finding.fix or finding.message, "en")


def test_doctor_names_a_missing_player():
    assert "alsa-utils" in say(check_sound(Sound(list)).fix, "en")
