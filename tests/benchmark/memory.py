"""The memory that the heaviest files take, each in its own process under a cap. Linux only.

python -m tests.benchmark.memory [WORD]...   runs the cases whose names hold a WORD
"""

import json
import resource
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from subprocess import run

CEILING = 300 * 10**6


def measure(*arguments):
    """Run a command with no more than the ceiling, and print its outcome and its cost."""
    from terminal.cli import main

    if arguments[0] == "scan":
        # OpenCV maps hundreds of MB of code that it never touches. That is not memory.
        from terminal.scanner import try_decoders

        try_decoders("0")
    cap = CEILING + status("VmSize") - status("VmRSS")
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    start = time.process_time()
    with tempfile.TemporaryFile("w+") as output:
        try:
            with redirect_stdout(output):
                main([*arguments, "--json", "--lang", "en"])
        except SystemExit as end:
            failed = end.code
        cost = {"peak": status("VmHWM"), "seconds": time.process_time() - start}
        output.seek(0)
        said = next((line for line in output if not failed or '"warning"' not in line), "")
    print(json.dumps({"failed": bool(failed), "said": said, **cost}))


def status(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith(field))


def main(*words):
    from tests.benchmark.heavy_files import CASES

    print("| File | Outcome | Peak, MB | CPU, s |\n| --- | --- | --- | --- |")
    faults = 0
    for name, (make, expected) in CASES.items():
        if words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", __spec__.name, "--measure", *make(Path(scratch))]
            child = run(command, capture_output=True, text=True)
        if child.returncode:
            faults += 1
            print(f"| {name} | FAULT: {child.stderr.strip()[-100:]!r} | | |", flush=True)
            continue
        it = json.loads(child.stdout)
        right = (
            expected in it["said"] and it["peak"] <= CEILING and it["failed"] == refuses(expected)
        )
        faults += not right
        outcome = ("refused" if it["failed"] else "read") if right else f"FAULT: {it['said'][:200]}"
        print(f"| {name} | {outcome} | {it['peak'] / 1e6:.0f} | {it['seconds']:.1f} |", flush=True)
    return bool(faults)


def refuses(expected):
    return bool(expected) and not expected.isdigit()


if __name__ == "__main__":
    sys.exit(measure(*sys.argv[2:]) if sys.argv[1:2] == ["--measure"] else main(*sys.argv[1:]))
