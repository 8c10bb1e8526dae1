"""Builds what masters download, with checksums. It needs Debian and the network, but not root."""

import argparse
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
TOOLS = CHECKOUT / ".venv-build"
TARGETS = ("windows", "unix", "trixie", "bookworm")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 deploy/build", description=__doc__)
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; default: all"
    )
    parser.add_argument(
        "--arch",
        choices=("arm64", "amd64"),
        default="arm64",
        help="of trixie and bookworm; amd64 is for trials in a virtual machine",
    )
    parser.add_argument(
        "--out", type=Path, default=CHECKOUT / "dist", metavar="DIR", help="default: dist/"
    )
    options = parser.parse_args(arguments)
    if unknown := [it for it in options.targets if it not in TARGETS]:
        parser.error(f"there is no target {unknown[0]}. Choose from: {', '.join(TARGETS)}")
    return options


def set_up_tools() -> Path:
    """The Python of a venv that holds the builder's own pins."""
    pins = [CHECKOUT / "deploy/pins" / name for name in ("build.txt", "builder.txt")]
    recipe = sys.version + "".join(it.read_text() for it in pins)
    python, done = TOOLS / "bin/python", TOOLS / "done"
    if not (done.exists() and done.read_text() == recipe):
        print(f"Setting up the builder's tools in {TOOLS}...", flush=True)
        venv.create(TOOLS, clear=True, symlinks=True, with_pip=True)
        install = ("install", "--quiet", "--disable-pip-version-check")
        subprocess.run([python, "-m", "pip", *install, *(f"-r{it}" for it in pins)], check=True)
        done.write_text(recipe)
    return python


def build(targets: list[str], arch: str, out: Path) -> None:
    from deploy.build import pi, unix, windows  # they import the tools

    out.mkdir(parents=True, exist_ok=True)
    # A file gets its name in `out` only when it is whole.
    with tempfile.TemporaryDirectory(dir=out, prefix=".unfinished-") as name:
        scratch, bundles = Path(name), {}

        def bundle(release: str, arch: str) -> Path:
            if (release, arch) not in bundles:
                bundles[release, arch] = pi.build(release, arch, scratch)
            return bundles[release, arch]

        laptops = {"windows": windows.build, "unix": unix.build}
        built = [
            laptops[it](bundle("trixie", "arm64"), scratch) if it in laptops else bundle(it, arch)
            for it in dict.fromkeys(targets)
        ]
        for file in [it.replace(out / it.name) for it in built]:
            print(f"Built {file}, {file.stat().st_size // 10**6} MB.")
    write_checksums(out)


def write_checksums(out: Path) -> None:
    """Earlier builds in the same folder are listed too."""
    from deploy.build.project import digest

    files = sorted(filter(Path.is_file, out.glob("larp-terminal-*")))
    lines = (f"{digest(it)}  {it.name}\n" for it in files)
    (out / "SHA256SUMS").write_text("".join(lines))


def main(arguments: list[str]) -> None:
    options = parse(arguments)
    try:
        if Path(sys.prefix) != TOOLS:
            python = set_up_tools()
            os.execv(python, [str(python), "-I", __file__, *arguments])
        sys.path.insert(0, str(CHECKOUT))
        build(options.targets or list(TARGETS), options.arch, options.out.resolve())
    except subprocess.CalledProcessError as error:
        command = " ".join(map(str, error.cmd[:4]))
        sys.exit(f"Nothing was built: `{command} ...` failed, as it says above.")
    except OSError as error:
        sys.exit(f"Nothing was built: {error}")


if __name__ == "__main__":
    main(sys.argv[1:])
