"""The laptop packages, with a stand-in for conda-forge. deploy/trials/ tries the real ones."""

import importlib
import os
import re
import shutil
import signal
import site
import subprocess
import sys
from types import ModuleType
from urllib.parse import unquote

import pytest
from packaging.requirements import Requirement

from deploy.build import __main__ as builder
from deploy.build import pi
from tests.deploy.scripts import DEPLOY, run, wait_for

# It makes a real venv that borrows this one's libraries, and whose pip does what a test says.
MICROMAMBA = f"""#!/bin/bash
while [[ $1 != --prefix ]]; do shift; done
echo "$2" >>"$HOME/fetched"
'{sys.executable}' -I -m venv --without-pip "$2"
site=$(echo "$2"/lib/python*/site-packages)
echo '{site.getsitepackages()[0]}' >"$site/borrowed.pth"
echo 'import os; raise SystemExit(os.system(os.environ.get("PIP_DOES", "")) > 0)' >"$site/pip.py"
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    def unpack(spec, platform, folder, licences):
        (folder / "bin").mkdir()
        (folder / "bin/micromamba").write_text(MICROMAMBA)
        (folder / "bin/micromamba").chmod(0o755)

    def bundle(release, arch, dist):
        (file := dist / f"larp-terminal-0-{release}-{arch}.run").write_text(release)
        return file

    out = tmp_path_factory.mktemp("dist")
    with pytest.MonkeyPatch.context() as patch:
        for tool in ("pefile", "rattler", "rattler.package_streaming"):
            patch.setitem(sys.modules, tool, ModuleType(tool))
        sys.modules["rattler.package_streaming"].download_and_extract = None
        patch.setattr(importlib.import_module("deploy.build.conda"), "unpack", unpack)
        patch.setattr(pi, "build", bundle)
        builder.build(["bookworm"], "amd64", out)
        builder.build(["unix"], "amd64", out)
    return out


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "Мой дом").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_DATA_HOME", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def package(dist, home):
    [archive] = dist.glob("*.tar.gz")
    run("tar", "-xf", archive, "-C", home)
    return (home / archive.name.removesuffix(".tar.gz")).rename(home / "ларп терминал")


def start(package, *arguments, **more):
    return run(package / "larp-terminal.command", *arguments, **more)


def fetches(home):
    return len((home / "fetched").read_text().splitlines())


def test_the_checksums_cover_every_build_and_nothing_else_is_left(dist):
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=dist, LC_ALL="C").stdout.splitlines()
    assert len(checked) == 2
    assert {*checked, "SHA256SUMS: OK"} == {f"{it.name}: OK" for it in dist.iterdir()}


def test_an_unknown_target_is_named_before_anything_is_set_up():
    done = run(sys.executable, DEPLOY / "build", "buster")
    assert done.returncode == 2
    assert "no target buster" in done.stderr


def test_a_package_holds_the_file_for_a_real_pi(package):
    assert [it.name for it in package.glob("*.run")] == ["larp-terminal-0-trixie-arm64.run"]


def test_every_link_in_a_packages_pages_leads_to_a_file_and_a_heading(package):
    pages = [package / "README.html", *package.glob("manual/**/*.html")]
    assert package / "manual/cards/README.ru.html" in pages
    for page in pages:
        for link in re.findall(r'(?:href|src)="([^":]+)"', page.read_text()):
            path, _, heading = unquote(link).partition("#")
            target = page.parent / path if path else page
            assert target.exists(), (page, link)
            assert not heading or f'id="{heading}"' in target.read_text(), (page, path, heading)


@pytest.mark.parametrize(("system", "operator"), [("linux", "=="), ("darwin", ">=")])
def test_opencv_is_pinned_except_on_a_mac(package, system, operator):
    wanted = map(Requirement, (package / "setup/requirements.txt").read_text().splitlines())
    operators = {
        clause.operator
        for it in wanted
        if "opencv" in it.name and (not it.marker or it.marker.evaluate({"sys_platform": system}))
        for clause in it.specifier
    }
    assert operators == {operator, ">="}


def test_one_fetch_serves_a_moved_folder_and_a_release_with_the_same_libraries(package, home):
    (home / "click.py").write_text("raise SystemExit('the wrong click')")
    done = start(package, "new", "a game", cwd=home, PYTHONPATH=home, PYTHONHOME=home)
    assert done.returncode == 0, done.stderr
    assert (home / "a game/secret.key").exists()
    newer = package.rename(home / "newer")
    main = newer / "program/terminal/__main__.py"
    main.write_text("import os; print(os.environ['LARP_PACKAGE']); raise SystemExit(7)")
    done = start(newer, "check")
    assert (done.returncode, done.stdout, done.stderr) == (7, f"{newer}\n", "")
    assert fetches(home) == 1


def test_a_release_with_other_libraries_leaves_the_older_one_working(package, home):
    start(package, "--version")
    newer = shutil.copytree(package, home / "newer")
    (newer / "setup/requirements.txt").write_text("click==99\n")
    assert start(newer, "--version", PIP_DOES="false").returncode == 1
    assert [start(it, "--version").returncode for it in (package, newer, package)] == [0, 0, 0]
    assert fetches(home) == 3


def test_a_first_start_that_fails_or_is_killed_is_begun_again(package, home):
    failed = start(package, PIP_DOES="false")
    assert "Check the network" in failed.stderr
    assert "Press Enter" in failed.stderr
    environment = os.environ | {"PIP_DOES": 'touch "$HOME/installing"; sleep 60'}
    command = [package / "larp-terminal.command", "--version"]
    with subprocess.Popen(command, env=environment, start_new_session=True) as first:
        wait_for((home / "installing").exists)
        os.killpg(first.pid, signal.SIGKILL)
    assert "version" in start(package, "--version").stdout
    pythons = home / ".local/share/larp-terminal-python"
    assert len({it.resolve() for it in pythons.iterdir()}) == 1


def test_a_double_click_starts_the_home_screen_and_a_failure_stays_to_be_read(package):
    done = start(package, LC_ALL="C.UTF-8")
    assert "The home screen needs a terminal" in done.stderr
    assert "Press Enter" in done.stderr


def test_started_with_no_window_it_opens_one(package, programs):
    programs.add("xdg-terminal-exec")
    start(package, DISPLAY=":0")
    assert programs.calls("xdg-terminal-exec") == [f"sh {package}/larp-terminal.command"]


def test_it_says_when_it_was_taken_from_its_folder_or_has_no_python_to_fetch(
    package, home, programs
):
    shutil.copy(package / "larp-terminal.command", home)
    assert "Unpack the whole archive" in start(home).stderr
    programs.add("uname", "[[ $1 == -s ]] && echo Linux || echo armv7l")
    assert "this computer is Linux-armv7l" in start(package).stderr
