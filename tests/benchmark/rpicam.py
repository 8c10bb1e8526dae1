"""A stand-in for rpicam-vid, which sends raw frames in real time.

python rpicam.py FOLDER OPTIONS...

It shows FOLDER/empty.yuv over and over. FOLDER/cue may name another film and its first second.
"""

import sys
import time
from pathlib import Path

SIZE = 640 * 480 * 3 // 2
FILM_FPS = 10


def main(folder, options):
    rate = float(options[options.index("--framerate") + 1])
    films = {it.stem: memoryview(it.read_bytes()) for it in folder.glob("*.yuv")}
    born = time.monotonic()
    while True:
        # Frames that fall due while the pipe is full are lost, as a camera's are.
        time.sleep((born - time.monotonic()) % (1 / rate))
        name, start = (folder / "cue").read_text().split()
        film, index = films[name], int((time.monotonic() - float(start)) * FILM_FPS)
        if index * SIZE >= len(film):
            film = films["empty"]
        at = index * SIZE % len(film)
        sys.stdout.buffer.write(film[at : at + SIZE])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
