"""deploy/run and deploy/test, in a checkout of their own."""

import json
import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.deploy.scripts import CHECKOUT, DEPLOY, pip_calls, run


@pytest.fixture
def checkout(tmp_path, programs):
    folder = tmp_path / "my checkout"
    shutil.copytree(DEPLOY, folder / "deploy")
    shutil.copy(CHECKOUT / "pyproject.toml", folder)
    programs.add("dpkg-query", "echo ' installed'")
    return folder


def version(checkout, **environment):
    return run(checkout / "deploy/run", "--version", **environment)


def test_the_first_run_leaves_input_output_and_the_folder_to_the_command(checkout, tmp_path):
    shutil.copytree(CHECKOUT / "cards", tmp_path / "my game")
    words = ("fight", "-", "--game", "my game", "--json")
    done = run(checkout / "deploy/run", *words, cwd=tmp_path, stdin="boxing vs boxing\n")
    assert json.loads(done.stdout)["result"] == "draw"
    assert "Setting up" in done.stderr


def test_once_set_up_it_runs_nothing_but_the_command(checkout, programs, tmp_path):
    version(checkout)
    programs.log.write_text("")
    (tmp_path / "link").symlink_to(checkout / "deploy/run")
    assert run(tmp_path / "link", "no-such-command").returncode == 2
    assert programs.log.read_text() == "python3 -P -m terminal no-such-command\n"


def test_a_moved_checkout_and_new_pins_are_each_set_up_again(checkout, programs):
    version(checkout)
    moved = checkout.rename(checkout.with_name("moved"))
    assert version(moved).returncode == 0
    assert pip_calls(programs)[-1].endswith(f"--editable {moved}")
    (moved / "deploy/pins/runtime.txt").write_text("click==9\n")
    assert "Setting up" in version(moved).stderr


@pytest.mark.parametrize(("pip_does", "afresh"), [("exit 1", False), ("kill -KILL $$", True)])
def test_a_set_up_that_failed_is_finished_and_one_that_was_killed_is_redone(
    checkout, pip_does, afresh
):
    failed = version(checkout, PIP_DOES=pip_does)
    assert failed.returncode != 0
    assert "run this again" in failed.stderr
    (checkout / ".venv/half a package").touch()
    assert version(checkout).returncode == 0
    assert (checkout / ".venv/half a package").exists() != afresh


def test_without_the_right_to_apt_it_names_libzbar_and_goes_on(checkout, programs):
    programs.add("dpkg-query", "exit 1")
    programs.add("id", "echo 1000")
    programs.add("sudo", "exit 1")
    done = version(checkout)
    assert done.returncode == 0
    assert "sudo apt install libzbar0" in done.stderr
    assert programs.calls("apt-get") == []


def test_as_root_it_installs_libzbar(checkout, programs):
    programs.add("dpkg-query", "exit 1")
    programs.add("id", "echo 0")
    version(checkout)
    assert programs.calls("apt-get")[-1].endswith("install -y --no-install-recommends libzbar0")


def test_libzbar_under_trixies_name_counts_as_installed(checkout, programs):
    programs.add("dpkg-query", "[[ $* == *libzbar0t64* ]] && echo ' not-installed installed'")
    assert "libzbar0" not in version(checkout).stderr


def test_every_check_runs_and_any_failure_fails_the_whole(checkout, programs):
    version(checkout)
    programs.add("shellcheck")
    shutil.copy(programs.add("checker", '[[ $* != *"-m mypy"* ]]'), checkout / ".venv/bin/python")
    done = run(checkout / "deploy/test", "-k", "deploy", cwd=checkout, CI="true")
    assert done.returncode == 1
    assert "Failed: [mypy]" in done.stderr
    assert programs.calls("checker")[-1].endswith(f"no_skips -k deploy {checkout}/tests")


@pytest.mark.parametrize(
    "test", ["def test(): pytest.skip('no tool')", "pytest.importorskip('no_such_module')"]
)
def test_a_skipped_test_fails_in_ci(tmp_path, test):
    (tmp_path / "test_it.py").write_text(f"import pytest\n{test}\n")
    words = (sys.executable, "-m", "pytest", "-p", "tests.deploy.no_skips")
    done = run(*words, cwd=tmp_path, PYTHONPATH=CHECKOUT, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)
    assert done.returncode != 0
    assert "No test may be skipped" in done.stdout


def test_the_pins_satisfy_the_project_and_agree_with_each_other():
    def pins(name):
        lines = (DEPLOY / "pins" / f"{name}.txt").read_text().splitlines()
        return {it.name: str(it.specifier).removeprefix("==") for it in map(Requirement, lines)}

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    for name, wanted in {
        "runtime": project["project"]["dependencies"],
        "test": project["project"]["optional-dependencies"]["test"],
        "build": project["build-system"]["requires"],
    }.items():
        for it in map(Requirement, wanted):
            assert it.name in pins(name), f"run deploy/pins/update for {it.name}"
            assert pins(name)[it.name] in it.specifier
    assert pins("runtime").items() <= pins("test").items()
