"""The live path beside three plain decoders, on single frames and on photographs.

python -m tests.benchmark.scanner [--frames N] [--seed N] [--photos DIR] [--ablate] [--detail]
"""

import argparse
import itertools
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the kiosk; read when numpy loads

import cv2
import zxingcpp
from pyzbar import pyzbar

from terminal.scanner import native
from terminal.scanner.decode.photos import read_hardest
from terminal.scanner.decode.pipeline import SEARCHES, Pipeline, texts_of
from terminal.scanner.decode.retries import RETRIES
from terminal.scanner.sources.pictures import SUFFIXES, load_picture
from terminal.scanner.tracking.frames import FrameReader
from tests.scanner.printed import printed_pieces
from tests.scanner.scenes import CONDITIONS, HD, PAIRS, code_for, label, leaflet, render
from tests.scanner.watching import half_a_second_of

LIVE, BEHIND = "live path", "read only by a plain decoder"
STEPS = ["whole frame", *SEARCHES, "large inverted", "zxing close-up", "deblurring"]
STEPS += ["pyzbar close-up", "shrunk", *RETRIES]
BATCH = 24  # frames that one reader takes at a go: all meet the same load on the machine


def live(skip=""):
    reader = FrameReader(Pipeline(skip))
    return lambda frame: texts_of(reader.read(frame))


def plain_readers():
    """Limited to QR, which makes them quicker and so harder to beat."""
    detector = cv2.QRCodeDetector()
    return {
        "pyzbar": lambda frame: [
            it.data.decode(errors="replace")
            for it in pyzbar.decode(frame, [pyzbar.ZBarSymbol.QRCODE])
        ],
        "zxing-cpp": lambda frame: [
            it.text
            for it in zxingcpp.read_barcodes(
                frame, zxingcpp.BarcodeFormat.QRCode, text_mode=zxingcpp.TextMode.Plain
            )
        ],
        "OpenCV": lambda frame: opencv_texts(detector, frame),
    }


def opencv_texts(detector, frame):
    try:
        return [text for text in detector.detectAndDecodeMulti(frame)[1] if text]
    except (cv2.error, UnicodeDecodeError):
        return []


def centred(c, seed, text):
    return [text], render([label(text)], c, seed)


def in_text(c, seed, text, **view):
    return [text], render([leaflet(text, seed)], c, seed, anywhere=True, **view)


def close(c, seed, text):
    c = replace(c, code_mm=25, distance_mm=c.distance_mm * 0.6, radius_mm=c.radius_mm * 3)
    return in_text(c, seed, text)


def large(c, seed, text):
    zoom = (2, 3, 4.5)[seed % 3]
    blurs = {"defocus_px": 0.8 * zoom * c.defocus_px, "motion_px": 0.8 * zoom * c.motion_px}
    c = replace(c, code_mm=zoom * c.code_mm, radius_mm=zoom * c.radius_mm, **blurs)
    return [text], render([label(text)], c, seed, anywhere=True)


def strangers(c, seed, text):
    text = (f"Яд {text[:8]}", f"https://example.org/{text}")[seed % 2]
    return [text], render([label(text)], replace(c, code_mm=1.5 * c.code_mm), seed, anywhere=True)


def six(c, seed, _):
    texts = [code_for(6 * seed + index) for index in range(6)]
    return texts, render([label(text) for text in texts], replace(c, code_mm=15), seed)


def busy(c, seed, _):
    return [], render([leaflet(None, seed)] * (seed % 2), c, seed, anywhere=True)


def scene_sets(frames, first_seed, pieces):
    """Each set yields a condition's name, the texts in the frame, and the frame."""
    seeds = itertools.count(first_seed)

    def each(conditions, count, make):
        for name, condition in conditions.items():
            for seed in itertools.islice(seeds, max(1, count)):
                yield name, *make(condition, seed, code_for(seed))

    def ours(c, seed, _):
        text, piece, code_mm = pieces[seed * 7 % len(pieces)]
        return [text], render([piece], replace(c, code_mm=code_mm), seed, anywhere=True)

    flat = {name: c for name, c in CONDITIONS.items() if not c.radius_mm}
    flat_pairs = {name: c for name, c in PAIRS.items() if not c.radius_mm}
    return {
        "Twelve conditions": each(CONDITIONS, frames, centred),
        "One condition, in text": each(CONDITIONS, frames // 2, in_text),
        "Two conditions, in text": each(PAIRS, frames // 3, in_text),
        "Our prints, two conditions": each(flat_pairs, frames // 6, ours),
        "25 mm, close up": each(CONDITIONS, frames // 5, close),
        "Large, two conditions": each(PAIRS, frames // 10, large),
        "1280×720, in text": each(CONDITIONS, frames // 5, lambda *it: in_text(*it, size=HD)),
        "Strangers' codes, 18 mm": each(CONDITIONS, frames // 3, strangers),
        "Six cards, all read": each(flat, frames // 5, six),
        "Busy, no code": each(CONDITIONS, frames // 2, busy),
    }


@dataclass
class Score:
    reads: dict = field(default_factory=lambda: defaultdict(list))
    wrong: int = 0
    seconds: float = 0.0

    def add(self, read, scenes):
        start = time.process_time()  # counts every thread
        answers = [set(read(frame)) for _, _, frame in scenes]
        self.seconds += time.process_time() - start
        for (name, texts, _), answer in zip(scenes, answers, strict=True):
            self.reads[name].append(bool(texts) and answer >= set(texts))
            self.wrong += len(answer - set(texts))

    @property
    def frames(self):
        return sum(map(len, self.reads.values()))

    @property
    def rates(self):
        return {name: sum(reads) / len(reads) for name, reads in self.reads.items()}

    @property
    def rate(self):
        return sum(map(sum, self.reads.values())) / self.frames

    def __str__(self):
        return f"{self.rate:.1%}, {1000 * self.seconds / self.frames:.2f} ms"


def measure(readers, scenes):
    scores = defaultdict(Score)
    while batch := list(itertools.islice(scenes, BATCH)):
        for name, read in readers.items():
            scores[name].add(read, batch)
    return scores


def photographs(folder, side=None):
    """Counts the pictures that each reader reads as the .txt file beside them says.

    With `side`, each is first resized to that many pixels along its longer side.
    """
    right, readers = Counter(), {LIVE: half_a_second_of, **plain_readers()}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in SUFFIXES and path.with_suffix(".txt").exists():
            text = path.with_suffix(".txt").read_bytes().decode()
            picture = load_picture(path)
            if side:
                scale = side / max(picture.shape)
                how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
                picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)
            answers = {name: read(picture) for name, read in readers.items()}
            answers["scan"] = texts_of(read_hardest(picture))
            reading = {name for name, texts in answers.items() if text in texts}
            right.update(["all", *reading])
            right[BEHIND] += LIVE not in reading and bool(reading & {"pyzbar", "zxing-cpp"})
            if others := {*answers["scan"], *answers[LIVE]} - {text}:
                print(f"{path}: not in its .txt: {[it[:40] for it in others]}")
    return right


def targets(table):
    twelve = table["Twelve conditions"][LIVE]
    yield "Twelve conditions read", twelve.rate, ">=", 0.97
    yield "The worst of them", min(twelve.rates.values()), ">=", 0.85
    yield "Two conditions, in text, read", table["Two conditions, in text"][LIVE].rate, ">=", 0.9
    yield "Wrong reads", sum(row[LIVE].wrong for row in table.values()), "<=", 0
    crowd = table["Busy, no code"]
    yield "CPU against pyzbar, on a crowd", crowd[LIVE].seconds / crowd["pyzbar"].seconds, "<=", 0.6
    yield "Six clean cards read", table["Six cards, all read"][LIVE].rates["clean"], ">=", 1


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=30, help="for each of the twelve conditions")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=Path, help="pictures, each with its text in a .txt file")
    parser.add_argument("--ablate", action="store_true", help="leave out each step in turn")
    parser.add_argument("--detail", action="store_true", help="list conditions read under 90%%")
    args = parser.parse_args()
    native.prepare()
    with tempfile.TemporaryDirectory() as folder:
        pieces = list(printed_pieces(Path(folder)))
    others = {f"no {step}": live(step) for step in STEPS} if args.ablate else plain_readers()
    readers, table = {LIVE: live(), **others}, {}
    show("Scenes", "Frames", *readers)
    for title, scenes in scene_sets(args.frames, args.seed * 10**6, pieces).items():
        row = table[title] = measure(readers, scenes)
        show(title, row[LIVE].frames, *row.values())
        if args.detail and row[LIVE].rate:
            print(*(f"{name} {it:.0%};" for name, it in row[LIVE].rates.items() if it < 0.9))
    if args.ablate:
        return 0
    goals = list(targets(table))
    for side in (None, 640, 240) if args.photos else ():
        title = f"Photographs at {side or 'their own'} px"
        right = photographs(args.photos, side)
        print(f"{title}:", dict(right))
        goals.append((f"{title}, {BEHIND}", right[BEHIND], "<=", 0))
        if not side:
            best = max(right["pyzbar"], right["zxing-cpp"])
            goals.append(("Photographs, by scan", right["scan"], ">=", 1 + best))
    return judged(goals)


def judged(goals):
    """Print each target's result, and return the exit status."""
    missed = False
    for title, value, sign, goal in goals:
        met = value >= goal if sign == ">=" else value <= goal
        missed |= not met
        print(f"{'met   ' if met else 'MISSED'} {title}: {value:.3g} (target {sign} {goal:.3g})")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
