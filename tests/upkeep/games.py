"""The smallest games, and findings as text."""

from terminal.wording import say

KEY, OTHER_KEY = "11" * 32, "22" * 32


def write_game(folder, title="First", key=KEY, drugs="name,copies\nMorphine,2\n"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.toml").write_text(f'title = "{title}"\nlanguage = "en"\n')
    (folder / "secret.key").write_text(key)
    (folder / "drugs.csv").write_text(drugs)
    return folder


def told(findings, level=None):
    return " ".join(say(it.message, "en") for it in findings if level in (None, it.level))
