"""The scanner's threads and sources, from frames in to cards out."""

import os
import subprocess
import sys
import textwrap
import time
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from threading import Event

import cv2
import numpy as np
import pytest
from PIL import Image

from terminal.scanner import Playback, Scanner, try_decoders
from terminal.scanner.decode.photos import read_hardest
from terminal.scanner.sources.cameras import AnyCamera, attached_cameras, source_named
from terminal.scanner.sources.pictures import frame_of
from terminal.scanner.sources.ribbon import RibbonCamera
from terminal.scanner.sources.source import HEIGHT, WIDTH
from terminal.wording import say
from tests.scanner.scenes import CLEAN, code_for, label, render

ONE, TWO = code_for(1), code_for(2)
BLANK = np.full_like(frame_of(ONE), 90)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


@pytest.fixture
def started():
    """Starts a scanner whose reports gather in its `cards`."""
    with ExitStack() as stack:

        def start(source, then=lambda: None, **settings):
            cards = []
            scanner = Scanner(source, lambda it: (cards.append(it), then()), retry=0.05, **settings)
            scanner.cards = cards
            stack.callback(scanner.stop)
            scanner.start()
            return scanner

        yield start


def played(scanner):
    until(lambda: scanner.status.state == "ended")
    return scanner.cards


def lost(scanner):
    until(lambda: scanner.status.state == "lost")
    return say(scanner.status.message, "en")


def test_a_folder_plays_in_name_order_and_skips_nothing_however_slow_the_kiosk(started, tmp_path):
    texts = [code_for(seed) for seed in range(4)]
    for name, text in zip(("1.png", "2.JPG", "4.png", "я.png"), texts, strict=True):
        Image.fromarray(frame_of(text)).save(tmp_path / name)
    (tmp_path / "3.png").write_text("broken")
    scanner = started(str(tmp_path), then=lambda: time.sleep(0.25))
    assert played(scanner) == [(text,) for text in texts]


def test_a_video_plays_once(started, tmp_path):
    path = str(tmp_path / "запись.avi")
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 50, BLANK.shape[::-1], False)
    for frame in (frame_of(ONE), BLANK, frame_of(ONE), frame_of(TWO)):
        video.write(frame)
    video.release()
    assert played(started(path)) == [(ONE,), (TWO,)]


def test_a_recording_keeps_its_own_time_so_a_card_shown_again_counts_again(started):
    frames = [frame_of(ONE), BLANK, frame_of(ONE), *[BLANK] * 10, frame_of(ONE)]
    assert played(started(Playback(frames, paced=False))) == [(ONE,), (ONE,)]


def test_two_cards_are_reported_together_though_one_is_blurred_at_first(started):
    cards = [label(ONE), label(TWO)]
    sharp = render(cards, CLEAN)
    first = np.hstack([sharp[:, :213], render(cards, replace(CLEAN, motion_px=11))[:, 213:]])
    assert played(started(Playback([first], paced=False))) == [(ONE,)]
    assert played(started(Playback([first, sharp], paced=False))) == [(ONE, TWO)]


def test_neither_a_bad_frame_nor_a_failing_listener_stops_the_scanner(started):
    frames = [np.zeros((9, 9), complex), frame_of(ONE), frame_of(TWO)]
    scanner = started(Playback(frames, paced=False), then=lambda: 1 / 0)
    assert played(scanner) == [(ONE,), (TWO,)]
    assert isinstance(scanner.failure, ZeroDivisionError)


class Camera:
    """Gives its frames as fast as it can, then hangs."""

    name, recorded = "Test camera", False

    def __init__(self, pictures):
        self.pictures, self.done = pictures, Event()

    def frames(self, stop):
        yield from ((it, time.monotonic()) for it in self.pictures)
        self.done.set()
        stop.wait()


def test_a_slow_decoder_goes_on_to_the_newest_frame(started):
    busy = Event()

    def pictures():
        yield frame_of(ONE)
        busy.wait()
        yield from (frame_of(code_for(9)), frame_of(TWO))

    camera = Camera(pictures())
    scanner = started(camera, then=lambda: (busy.set(), camera.done.wait()))
    until(lambda: len(scanner.cards) == 2)
    assert scanner.cards == [(ONE,), (TWO,)]


def test_a_card_is_in_view_until_it_is_taken_or_the_camera_falls_silent(started):
    tray = [frame_of(ONE)]

    def pictures():
        while tray:
            yield from tray
            time.sleep(0.01)

    scanner = started(Camera(pictures()))
    until(lambda: scanner.in_view() == {ONE})
    tray[0] = frame_of(TWO)
    until(lambda: scanner.in_view() == {TWO})
    tray.clear()
    until(lambda: not scanner.in_view())


def test_a_camera_that_hangs_is_reported(started):
    assert "gone silent" in lost(started(Camera([BLANK]), silence=0.1))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "no such file"), ("", "no pictures in"), ("notes.txt", "not a video")],
)
def test_a_bad_source_is_reported_with_its_cause(started, tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("no")
    assert cause in lost(started(str(tmp_path / name)))


def test_a_missing_webcam_is_named(started):
    assert lost(started("987")) == "Camera /dev/video987 is not plugged in."


def test_a_source_that_turns_up_later_is_used(started, tmp_path):
    scanner = started(str(tmp_path / "later"))
    lost(scanner)
    (tmp_path / "new").mkdir()
    Image.fromarray(frame_of(ONE)).save(tmp_path / "new" / "1.png")
    (tmp_path / "new").rename(tmp_path / "later")
    assert played(scanner) == [(ONE,)]


@pytest.mark.parametrize("source", ["none", "demo", "987"])
def test_the_tray_reports_a_card_each_time_it_is_shown_whatever_the_camera(started, source):
    scanner = started(source)
    scanner.show(ONE)
    scanner.show(ONE)
    until(lambda: scanner.cards == [(ONE,), (ONE,)])
    assert (scanner.status.state == "off") == (source != "987")


def test_the_viewfinder_is_too_coarse_to_read_at_any_size(started):
    filling = cv2.resize(np.uint8(255 * label(ONE).paper), (480, 480))
    scanner = started(Playback([np.pad(filling, ((0,), (80,)))] * 300))
    until(lambda: scanner.cards)
    view = np.frombuffer(scanner.preview(320, 240), np.uint8).reshape(240, 320)
    assert view.std() > 30
    assert read_hardest(view) == []


def stand_in(tmp_path, then):
    """An rpicam-vid that sends a card's frame and a half. Each run leaves its process id."""
    for run, text in enumerate((ONE, TWO)):
        grey = cv2.resize(frame_of(text), (WIDTH, HEIGHT)).tobytes()
        (tmp_path / f"{run}.yuv").write_bytes(grey + bytes(len(grey) // 2) + grey)
    script = f"""
        cd "$0"; run=0; [ -e runs ] && run=1; echo $$ >> runs
        echo chatter >&2; cat $run.yuv; {then}
    """
    return RibbonCamera(["sh", "-c", script, str(tmp_path)], silence=0.5)


@pytest.mark.parametrize(
    ("then", "cause"),
    [
        ("exec sleep 60", "sends no picture"),
        ("echo ERROR: failed to acquire >&2", "(ERROR: failed to acquire)"),
        ("echo ERROR: no cameras available >&2", "No camera found"),
    ],
)
def test_an_rpicam_that_stalls_or_dies_is_reported_ended_and_restarted(
    started, tmp_path, capfd, then, cause
):
    scanner = started(stand_in(tmp_path, then))
    assert cause in lost(scanner)
    until(lambda: scanner.cards == [(ONE,), (TWO,)])
    scanner.stop()
    for pid in (tmp_path / "runs").read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
    assert capfd.readouterr() == ("", "")


def test_rpicam_runs_at_thirty_frames_a_second_of_which_every_third_is_kept(tmp_path):
    frames = b"".join(bytes([n]) * (WIDTH * HEIGHT * 3 // 2) for n in range(7))
    (tmp_path / "yuv").write_bytes(frames)
    kept = islice(RibbonCamera(["cat", str(tmp_path / "yuv")]).frames(Event()), 3)
    assert [np.unique(frame).tolist() for frame, _ in kept] == [[0], [3], [6]]
    assert "--framerate 30 " in " ".join(source_named("pi").command)


def test_a_ribbon_camera_can_be_focused_once_for_its_tray():
    command = " ".join(source_named("pi:16").command)
    assert command.endswith("--autofocus-mode manual --lens-position 6.25")
    assert "continuous" not in command


def test_a_missing_rpicam_says_what_to_install(started, tmp_path):
    assert "apt install" in lost(started(RibbonCamera([str(tmp_path / "missing")])))


def test_auto_passes_over_a_camera_that_gives_nothing(started, tmp_path):
    scanner = started(AnyCamera([RibbonCamera([str(tmp_path / "no")]), Camera([frame_of(ONE)])]))
    until(lambda: scanner.cards)
    assert scanner.status.message == "Test camera"


def test_auto_tries_webcams_but_not_a_pis_codecs(tmp_path):
    for name, bus in (("video0", "csi"), ("video10", "codec"), ("video2", "usb1")):
        (device := tmp_path / "platform" / bus / name).mkdir(parents=True)
        (tmp_path / name).symlink_to(device)
    webcams = [it.device for it in attached_cameras(tmp_path) if hasattr(it, "device")]
    assert webcams == ["/dev/video2"]


def test_both_decoders_read_a_sample():
    assert try_decoders(ONE) == {"zxing-cpp": True, "pyzbar": True}


def python(script, *args):
    command = [sys.executable, "-c", textwrap.dedent(script), *args]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.stdout + done.stderr


def test_the_decoders_say_nothing_at_exit_where_they_cannot_be_muted():
    script = """
        import atexit, gc
        import terminal.scanner.decode.decoders
        atexit.register(gc.freeze)  # as every command does
    """
    assert python(script) == ""


def test_a_mac_looks_for_zbar_where_homebrew_puts_it():
    script = """
        import os
        from terminal.scanner import try_decoders
        try_decoders("42")
        print(os.environ["DYLD_FALLBACK_LIBRARY_PATH"])
    """
    assert {"/opt/homebrew/lib", "/usr/local/lib"} <= set(python(script).strip().split(":"))


def test_it_needs_no_libzbar_and_loads_opencv_off_the_callers_thread():
    script = """
        import queue, sys, threading
        sys.modules["pyzbar.pyzbar"] = None
        def note(event, args):
            if event == "import" and args[0] in ("cv2", "numpy"):
                threads.add(threading.current_thread().name)
        threads, cards = set(), queue.Queue()
        sys.addaudithook(note)
        from terminal.scanner import Scanner, try_decoders
        scanner = Scanner("demo", cards.put)
        scanner.start(), scanner.preview(28, 20), scanner.show("42")
        print(cards.get(), threads, try_decoders("42"))
        scanner.stop()
    """
    assert python(script) == "('42',) {'scanner'} {'zxing-cpp': True, 'pyzbar': None}\n"


def test_no_native_library_writes_on_the_screen_but_python_still_can(tmp_path):
    jpeg = cv2.imencode(".jpg", frame_of(ONE))[1].tobytes()
    (tmp_path / "torn.jpg").write_bytes(jpeg[:3000] + b"\xff\xd9")
    (tmp_path / "torn.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(99))
    script = """
        import sys, time
        from terminal.scanner import Scanner
        scanner = Scanner(sys.argv[1] + "/torn.mp4", print)
        scanner.start()
        while scanner.status.state != "lost":
            time.sleep(0.01)
        import cv2
        cv2.imread(sys.argv[1] + "/torn.jpg")  # as with a webcam's torn frame
        scanner.stop()
        sys.stderr.write("screen")
    """
    assert python(script, tmp_path) == "screen"
