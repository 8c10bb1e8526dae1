"""The Pi's bundle, with stand-ins for pip and apt's network."""

import subprocess

import pytest

from deploy.build import pi
from terminal.gamefiles import load_game
from tests.deploy.scripts import needs, pip_calls, run


def test_a_bundle_installs_and_upgrades_from_its_own_wheels(build, root, programs, tmp_path):
    file = build()
    lists = '[[ $* != *runtime.txt ]] || cat "${*: -7:1}"/*'
    done = run("bash", file, "--root", root, "--name", "bar", PIP_DOES=lists, TMPDIR=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "wheel\n" in done.stdout
    assert load_game(root / "var/lib/larp-terminal/game")
    assert all("--no-index" in call for call in pip_calls(programs))
    assert not list(tmp_path.glob("larp-terminal.*"))
    assert run("bash", file, "--root", root).stdout.endswith("Nothing to change.\n")
    (root / "opt/larp-terminal/venv/digest").write_text("an older version")
    assert "install the program" in run("bash", file, "--root", root).stdout
    assert "name=bar" in (root / "etc/larp-terminal.conf").read_text()


@pytest.mark.parametrize("spoil", [lambda it: it[:-20_000], lambda it: it[:-1] + b"x"])
def test_a_damaged_bundle_changes_nothing(build, root, spoil):
    file = build()
    file.write_bytes(spoil(file.read_bytes()))
    done = run("bash", file, "--root", root)
    assert (done.returncode, root.exists()) == (1, False)
    assert "damaged or cut short" in done.stderr


def test_a_bundle_for_another_release_says_which_is_needed(build, root, programs):
    (root / "etc").mkdir(parents=True)
    (root / "etc/os-release").write_text("ID=debian\nVERSION_CODENAME=bookworm\n")
    refused = run("bash", build(), "--root", root)
    assert refused.returncode == 1
    assert "the one for bookworm" in refused.stderr
    assert not (root / "opt").exists()
    file = build("bookworm")
    assert "--python-version 3.11" in programs.calls("laptop")[-1]
    assert run("bash", file, "--root", root, "--dry-run").returncode == 0


def test_debian_comes_from_this_machines_own_mirrors(build, programs):
    assert pi.debian_sources("trixie") == [
        "file:/mirror/ trixie",
        "file:/security/ trixie-security",
    ]
    programs.add("apt-get")
    with pytest.raises(OSError, match="no mirror of Debian"):
        build()


@needs("apt-get")
def test_a_mirror_that_debian_has_not_signed_is_refused(programs, tmp_path, capfd):
    (programs.folder / "apt-get").unlink()
    suite = tmp_path / "mirror/dists/trixie"
    (suite / "main/binary-arm64").mkdir(parents=True)
    (suite / "main/binary-arm64/Packages").touch()
    (suite / "Release").write_text("Suite: trixie\nComponents: main\nArchitectures: arm64\n")
    with pytest.raises(subprocess.CalledProcessError):
        pi.fetch_debian([f"file:{tmp_path}/mirror trixie"], "arm64", tmp_path / "debian", tmp_path)
    assert "is not signed" in capfd.readouterr().err


def test_a_failed_download_leaves_the_last_bundle(build, programs):
    file = build()
    before = file.read_bytes()
    programs.add("laptop", "exit 1")
    with pytest.raises(subprocess.CalledProcessError):
        build()
    assert file.read_bytes() == before


def package(name, version, depends=""):
    return (
        f"Package: {name}\nVersion: {version}\nArchitecture: all\nMaintainer: x\n"
        f"Description: x\n{depends and f'Depends: {depends}'}".strip()
        + "\n"
    )


@needs("apt-get", "dpkg-deb")
@pytest.mark.parametrize("own", [[], ["mesa-libgallium"], ["mesa-libgallium", "libgbm1"]])
def test_apt_can_install_from_the_bundle_beside_the_pis_own_mesa(programs, tmp_path, own):
    repository, system, fetched = tmp_path / "debian", tmp_path / "pi", tmp_path / "fetched"
    fetched.mkdir()
    for name, fields in {
        "cage_1%3a2": package("cage", "1:2", "libegl-mesa0, libgbm1 (>= 21)"),
        "libgbm1": package("libgbm1", "25-2", "mesa-libgallium (= 25-2)"),
    }.items():
        (tmp_path / name / "DEBIAN").mkdir(parents=True)
        (tmp_path / name / "DEBIAN/control").write_text(fields)
        run("dpkg-deb", "--build", tmp_path / name, fetched / f"{name}.deb")
    programs.add("apt-cache", "echo Version: 25-2")
    programs.add("apt-get", f"cp '{fetched}'/* '{tmp_path}/archives'")
    pi.fetch_debian([], "arm64", repository, tmp_path)
    (programs.folder / "apt-get").unlink()
    (system / "lists/partial").mkdir(parents=True)
    (system / "status").write_text(
        "".join(f"{package(it, '25-2+rpt4')}Status: install ok installed\n\n" for it in own)
    )
    (system / "sources.list").write_text(f"deb [trusted=yes] copy:{repository} ./")
    (system / "apt.conf").write_text(
        f'Dir "{system}"; Dir::Etc "."; Dir::State "."; Dir::Cache ".";'
        f'Dir::State::status "{system}/status";'
    )
    for verb in ("update", "download cage", "install --simulate --no-remove cage"):
        done = run("apt-get", *verb.split(), cwd=system, APT_CONFIG=system / "apt.conf")
        assert done.returncode == 0, done.stdout + done.stderr
    assert len(list(system.glob("cage_*.deb"))) == 1
    assert "Inst cage" in done.stdout
    assert not any(f"Inst {it}" in done.stdout for it in own)
