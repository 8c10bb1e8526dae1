import site
import sys
import zipfile

import pytest

from tests.deploy.scripts import CHECKOUT, run


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    built = run(
        sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=CHECKOUT
    )
    assert built.returncode == 0, built.stderr
    [wheel] = folder.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_carries_the_demo_styles_fonts_and_translations(unpacked):
    for pattern in ("*.tcss", "*.ttf", "*.po", "*.html", "*.css"):
        for path in (CHECKOUT / "terminal").rglob(pattern):
            assert (unpacked / path.relative_to(CHECKOUT)).is_file()
    for pattern in ("*.tcss", "*.ttf", "*.po", "cards/secret.key", "cards/ru/game.toml"):
        assert any(unpacked.rglob(pattern)), pattern


def test_the_wheel_prints_the_demo_in_russian_outside_the_checkout(unpacked, tmp_path):
    def command(*words):
        # -S leaves out the hook that points at the checkout.
        path = ":".join([str(unpacked), *site.getsitepackages()])
        done = run(sys.executable, "-S", "-m", "terminal", *words, cwd=tmp_path, PYTHONPATH=path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "карт" in command("print", "--help", "--lang", "ru")
    command("print", "--out", "deck", "--lang", "ru", "master")
    assert any((tmp_path / "deck").glob("*.pdf"))
