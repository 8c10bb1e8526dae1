"""deploy/bundle.py and what it builds, with stand-ins for pip and apt's network."""

import pytest

from deploy import bundle
from terminal.gamefiles import load_game
from tests.deploy.scripts import DEPLOY, needs, pip_calls, run

FETCH = 'while [[ $1 != --dest ]]; do shift; done; mkdir -p "$2"; echo wheel >"$2/click.whl"'
MIRRORS = "Debian file:/mirror/\nDebian-Security file:/security/\nDebian Backports file:/other/"


@pytest.fixture
def build(programs, monkeypatch, tmp_path):
    monkeypatch.setattr(bundle.sys, "executable", str(programs.add("laptop", FETCH)))
    monkeypatch.setattr(bundle, "KEYRING", DEPLOY / "bundle.py")

    def build(*options):
        bundle.main(["--out", str(out := tmp_path / "my stick" / "kiosk.run"), *options])
        return out

    return build


def test_a_bundle_installs_and_upgrades_from_its_own_wheels(build, root, programs, tmp_path):
    file = build("--no-debian")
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
    file = build("--no-debian")
    file.write_bytes(spoil(file.read_bytes()))
    done = run("bash", file, "--root", root)
    assert (done.returncode, root.exists()) == (1, False)
    assert "damaged or cut short" in done.stderr


def test_a_bundle_for_another_release_says_which_to_build(build, root, programs):
    (root / "etc").mkdir(parents=True)
    (root / "etc/os-release").write_text("ID=debian\nVERSION_CODENAME=bookworm\n")
    refused = run("bash", build("--no-debian"), "--root", root)
    assert refused.returncode == 1
    assert "--release bookworm" in refused.stderr
    assert not (root / "opt").exists()
    file = build("--no-debian", "--release", "bookworm")
    assert "--python-version 3.11" in programs.calls("laptop")[-1]
    assert run("bash", file, "--root", root, "--dry-run").returncode == 0


def test_a_laptop_with_no_debian_mirror_says_what_still_needs_a_network(build, capsys):
    build()
    assert "needs a network once, for: alsa-utils cage" in capsys.readouterr().out


def test_debian_comes_from_the_laptops_own_mirrors(build, programs):
    programs.add("apt-get", f"echo '{MIRRORS}'")
    assert bundle.debian_sources("trixie", None) == [
        "file:/mirror/ trixie",
        "file:/security/ trixie-security",
    ]


@needs("apt-get")
def test_a_mirror_that_debian_has_not_signed_is_refused(build, programs, tmp_path, capfd):
    (programs.folder / "apt-get").unlink()
    suite = tmp_path / "mirror/dists/trixie"
    (suite / "main/binary-arm64").mkdir(parents=True)
    (suite / "main/binary-arm64/Packages").touch()
    (suite / "Release").write_text("Suite: trixie\nComponents: main\nArchitectures: arm64\n")
    with pytest.raises(SystemExit, match="No bundle was built: apt failed"):
        build("--mirror", f"file:{tmp_path}/mirror")
    assert "is not signed" in capfd.readouterr().err
    assert not (tmp_path / "my stick").exists()


def test_a_failed_download_leaves_the_last_bundle(build, programs):
    file = build("--no-debian")
    before = file.read_bytes()
    programs.add("laptop", "exit 1")
    with pytest.raises(SystemExit, match="pip failed"):
        build("--no-debian")
    assert file.read_bytes() == before


@needs("apt-get", "dpkg-deb")
def test_apt_can_take_a_package_from_the_bundles_repository(programs, tmp_path):
    package, repository, pi = tmp_path / "cage/DEBIAN", tmp_path / "debian", tmp_path / "pi"
    package.mkdir(parents=True)
    fields = "Package: cage\nVersion: 1:2\nArchitecture: all\nMaintainer: x\nDescription: x\n .\n"
    (package / "control").write_text(fields)
    deb = tmp_path / "archives/cage_1%3a2_all.deb"
    programs.add("apt-get", f"dpkg-deb --build '{package.parent}' '{deb}'")
    bundle.fetch_debian([], repository, tmp_path)
    (programs.folder / "apt-get").unlink()
    (pi / "lists/partial").mkdir(parents=True)
    (pi / "sources.list").write_text(f"deb [trusted=yes] copy:{repository} ./")
    (pi / "apt.conf").write_text(f'Dir "{pi}"; Dir::Etc "."; Dir::State "."; Dir::Cache ".";')
    for verb in (["update"], ["download", "cage"]):
        done = run("apt-get", *verb, cwd=pi, APT_CONFIG=pi / "apt.conf")
        assert done.returncode == 0, done.stderr
    assert len(list(pi.glob("cage_*.deb"))) == 1
