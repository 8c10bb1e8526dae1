#!/usr/bin/env python3
"""Builds one file from which a Raspberry Pi installs or upgrades with no network.

It needs only Python and pip, so that it runs on any laptop.
"""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

DEPLOY = Path(__file__).resolve().parent
SOURCES = ("pyproject.toml", "README.md", "terminal", "cards", "deploy")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class Release(NamedTuple):
    python: str
    glibc_minor: int


RELEASES = {"trixie": Release("3.13", 41), "bookworm": Release("3.11", 36)}


def fetch_wheels(release: str, folder: Path) -> None:
    python, glibc_minor = RELEASES[release]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc_minor + 1))]
    _run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--dest", folder, "--only-binary", ":all:", "--python-version", python),
        *(f"--platform={tag}_aarch64" for tag in tags),
        *("-r", DEPLOY / "pins/build.txt", "-r", DEPLOY / "pins/runtime.txt"),
    )


def debian_sources(release: str, mirror: str | None) -> list[str]:
    """Where apt can get the release: the given mirror, or those that this laptop uses."""
    if not (shutil.which("apt-get") and KEYRING.exists()):
        return []
    if mirror:
        return [f"{mirror} {release}"]
    suites = {"Debian": release, "Debian-Security": f"{release}-security"}
    known = _run("apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)", "Origin: Debian")
    mirrors = dict(line.rsplit(" ", 1) for line in known.splitlines())
    return [f"{mirrors[label]} {suite}" for label, suite in suites.items() if label in mirrors]


def fetch_debian(sources: list[str], folder: Path, scratch: Path) -> None:
    """Make `folder` an apt repository of the kiosk's packages and all that they depend on.

    apt checks them against Debian's signature. It is told that nothing is installed, and it
    keeps its state in `scratch`, so it needs no root.
    """
    for path in (scratch / "lists/partial", scratch / "archives/partial", folder):
        path.mkdir(parents=True)
    (scratch / "status").touch()
    (scratch / "sources.list").write_text(
        "".join(f"deb [signed-by={KEYRING}] {source} main\n" for source in sources)
    )
    (scratch / "apt.conf").write_text(f"""
        #clear APT::Architectures;
        #clear APT::Update;
        #clear Acquire::IndexTargets::deb::DEP-11;
        APT {{ Architecture "arm64"; Architectures {{ "arm64"; }}; Default-Release ""; }};
        APT {{ Install-Recommends "false"; Sandbox::User "root"; Update::Error-Mode "any"; }};
        Acquire::Languages "none";
        Dir::Cache "{scratch}";
        Dir::State "{scratch}";
        Dir::State::status "{scratch}/status";
        Dir::Etc {{ SourceList "{scratch}/sources.list"; SourceParts "/dev/null"; }};
        Dir::Etc {{ Preferences "/dev/null"; PreferencesParts "/dev/null"; }};
    """)
    apt = ("apt-get", "-qq", "-c", scratch / "apt.conf")
    _run(*apt, "update")
    _run(*apt, "install", "--download-only", *(DEPLOY / "system/packages.txt").read_text().split())
    entries = []
    for fetched in sorted((scratch / "archives").glob("*.deb")):
        deb = fetched.rename(folder / fetched.name.replace("%", "_"))
        fields = _run("dpkg-deb", "--field", deb).rstrip()
        size, digest = deb.stat().st_size, _digest(deb)
        entries.append(f"{fields}\nFilename: ./{deb.name}\nSize: {size}\nSHA256: {digest}\n")
    (folder / "Packages").write_text("\n".join(entries), encoding="utf-8")


def pack(release: str, fetched: Path, out: Path, scratch: Path) -> None:
    """The bundle is `bundle-start.sh`, followed by an archive of the checkout and `fetched`."""
    archive = scratch / "archive.tar"
    with tarfile.open(archive, "w") as tar:
        for path in (*(DEPLOY.parent / name for name in SOURCES), *sorted(fetched.iterdir())):
            tar.add(path, path.name, filter=_plain)
    start = (DEPLOY / "bundle-start.sh").read_text(encoding="utf-8")
    start = start.replace("@RELEASE@", release).replace("@DIGEST@", _digest(archive))
    start = start.replace("@LINES@", str(start.count("\n")))
    out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("wb") as file, archive.open("rb") as content:
        file.write(start.encode())
        shutil.copyfileobj(content, file)


def _plain(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Windows has no modes, and a Pi's clock may be behind the laptop's."""
    if entry.name.endswith("__pycache__"):
        return None
    entry.mode = 0o755 if entry.isdir() or entry.name.startswith("deploy/") else 0o644
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = "root"
    return entry


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(release: str, sources: list[str], out: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch, fetched = Path(name), Path(name, "fetched")
        print(f"Fetching the Python packages for {release.title()}...", flush=True)
        fetch_wheels(release, fetched / "wheels")
        if sources:
            print("Fetching and verifying the Debian packages...", flush=True)
            fetch_debian(sources, fetched / "debian", scratch)
        pack(release, fetched, out, scratch)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=RELEASES, default="trixie", help="of the Pi's system")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: in dist/")
    debian = parser.add_mutually_exclusive_group()
    debian.add_argument("--mirror", metavar="URL", help="of Debian, if this laptop uses none")
    debian.add_argument("--no-debian", action="store_true", help="leave Debian's packages out")
    options = parser.parse_args(arguments)
    release = options.release
    out = options.out or DEPLOY.parent / "dist" / f"larp-terminal-{release}.run"
    try:
        sources = [] if options.no_debian else debian_sources(release, options.mirror)
        if options.mirror and not sources:
            sys.exit("--mirror needs apt and the package debian-archive-keyring.")
        build(release, sources, out)
    except subprocess.CalledProcessError as error:
        if error.cmd[0] == sys.executable:
            sys.exit("No bundle was built: pip failed, as it says above. Check the network.")
        sys.exit("No bundle was built: apt failed, as it says above. --no-debian does without it.")
    except OSError as error:
        sys.exit(f"No bundle was built: {error}")
    print(f"Built {out}, {out.stat().st_size // 10**6} MB.")
    if not sources:
        packages = " ".join((DEPLOY / "system/packages.txt").read_text().split())
        print("It has no Debian packages, which only apt with a Debian mirror can verify.")
        print(f"So a new Pi needs a network once, for: {packages}.")
    print("Copy it to the top of the Pi's card. Then, on the Pi:")
    print(f"  sudo bash /boot/firmware/{out.name} --name NAME")


if __name__ == "__main__":
    main(sys.argv[1:])
