"""Builds the one file from which a Raspberry Pi installs or upgrades with no network."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from email import message_from_string
from pathlib import Path
from typing import NamedTuple

from deploy.build.project import CHECKOUT, NAME, PROJECT, digest

DEPLOY = CHECKOUT / "deploy"
SOURCES = ("pyproject.toml", "README.md", "terminal", "cards", "deploy")
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


class Release(NamedTuple):
    python: str
    glibc_minor: int


RELEASES = {"trixie": Release("3.13", 41), "bookworm": Release("3.11", 36)}
WHEEL_ARCHES = {"arm64": "aarch64", "amd64": "x86_64"}


def fetch_wheels(release: str, arch: str, folder: Path) -> None:
    python, glibc_minor = RELEASES[release]
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc_minor + 1))]
    _run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--dest", folder, "--only-binary", ":all:", "--python-version", python),
        *(f"--platform={tag}_{WHEEL_ARCHES[arch]}" for tag in tags),
        *("-r", DEPLOY / "pins/build.txt", "-r", DEPLOY / "pins/runtime.txt"),
    )


def debian_sources(release: str) -> list[str]:
    """Where apt can get the release: the mirrors that this machine uses."""
    suites = {"Debian": release, "Debian-Security": f"{release}-security"}
    known = _run("apt-get", "indextargets", "--format", "$(LABEL) $(REPO_URI)", "Origin: Debian")
    mirrors = dict(line.rsplit(" ", 1) for line in known.splitlines())
    if "Debian" not in mirrors:
        raise OSError("apt knows no mirror of Debian. Build on Debian, after apt-get update.")
    return [f"{mirrors[label]} {suite}" for label, suite in suites.items() if label in mirrors]


def fetch_debian(sources: list[str], arch: str, folder: Path, scratch: Path) -> None:
    """Make `folder` an apt repository of the kiosk's packages and all that they depend on.

    apt checks them against Debian's signature. It keeps its state in `scratch`, so it needs no
    root, and takes nothing on this machine as installed.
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
        APT {{ Architecture "{arch}"; Architectures {{ "{arch}"; }}; Default-Release ""; }};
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
    shown = _run("apt-cache", *apt[1:], "show", "--no-all-versions", "libgbm1")
    stand_in = without_mesa(message_from_string(shown)["Version"], scratch)
    (scratch / "status").write_text(f"{stand_in}Status: install ok installed\n")
    _run(*apt, "install", "--download-only", *(DEPLOY / "system/packages.txt").read_text().split())
    entries = []
    for fetched in sorted((scratch / "archives").glob("*.deb")):
        deb = fetched.rename(folder / fetched.name.replace("%", "_"))
        fields = _run("dpkg-deb", "--field", deb).rstrip()
        size, sha256 = deb.stat().st_size, digest(deb)
        entries.append(f"{fields}\nFilename: ./{deb.name}\nSize: {size}\nSHA256: {sha256}\n")
    (folder / "Packages").write_text("\n".join(entries), encoding="utf-8")


def without_mesa(version: str, scratch: Path) -> str:
    """Build an empty package that stands in for Mesa's drivers, and give its fields.

    cage depends on them, but the kiosk draws without the GPU and never loads them. Debian's insist
    on exact versions of each other, so they cannot be installed beside Pi OS's own build of Mesa.
    """
    fields = (
        f"Package: larp-terminal-no-gpu\nVersion: {version}\nArchitecture: all\n"
        f"Provides: libegl-mesa0, libglx-mesa0, mesa-libgallium (= {version})\n"
        "Maintainer: larp-terminal\nDescription: stands in for drivers that the kiosk never loads\n"
    )
    control = scratch / "no-gpu/DEBIAN/control"
    control.parent.mkdir(parents=True)
    control.parent.chmod(0o755)
    control.write_text(fields)
    _run("dpkg-deb", "--root-owner-group", "--build", scratch / "no-gpu", scratch / "archives")
    return fields


def pack(release: str, arch: str, fetched: Path, out: Path, scratch: Path) -> None:
    """The bundle is `pi-start.sh`, followed by an archive of the checkout and `fetched`."""
    archive = scratch / "archive.tar"
    with tarfile.open(archive, "w") as tar:
        for path in (*(CHECKOUT / name for name in SOURCES), *sorted(fetched.iterdir())):
            tar.add(path, path.name, filter=_plain)
    start = (DEPLOY / "build/pi-start.sh").read_text(encoding="utf-8")
    start = start.replace("@RELEASE@", release).replace("@ARCH@", arch)
    start = start.replace("@VERSION@", PROJECT["version"]).replace("@DIGEST@", digest(archive))
    start = start.replace("@LINES@", str(start.count("\n")))
    out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("wb") as file, archive.open("rb") as content:
        file.write(start.encode())
        shutil.copyfileobj(content, file)


def _plain(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """With no dates, since a Pi's clock may be behind this machine's."""
    if entry.name.endswith("__pycache__"):
        return None
    entry.mode = 0o755 if entry.isdir() or entry.name.startswith("deploy/") else 0o644
    entry.uid = entry.gid = entry.mtime = 0
    entry.uname = entry.gname = "root"
    return entry


def _run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(release: str, arch: str, dist: Path) -> Path:
    """Raises CalledProcessError if pip or apt fails, and OSError anywhere but on Debian."""
    suffix = "" if arch == "arm64" else f"-{arch}"
    out = dist / f"{NAME}-{release}{suffix}.run"
    sources = debian_sources(release)
    with tempfile.TemporaryDirectory() as name:
        scratch, fetched = Path(name), Path(name, "fetched")
        print(f"Fetching the Python packages for {release.title()}...", flush=True)
        fetch_wheels(release, arch, fetched / "wheels")
        print("Fetching and verifying the Debian packages...", flush=True)
        fetch_debian(sources, arch, fetched / "debian", scratch)
        pack(release, arch, fetched, out, scratch)
    return out
