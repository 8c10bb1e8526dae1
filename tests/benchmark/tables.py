"""How `check` scales with a game's size, and how soon a file past the limits is refused."""

import csv
import io
import tempfile
import time
from pathlib import Path

from terminal.cli.check import problems_in
from terminal.gamefiles import limits, load_game, record_printed
from tests.gamefiles.folders import Folder, xlsx


def tables(scale, skill_prefix="skill"):
    """At scale 1: 40 badges, 120 skill cards, 30 weapons and 100 doses."""
    people, skills, weapons, drugs = (range(n * scale) for n in (40, 40, 30, 20))
    return {
        "characters": [("name", "traits", "skills")]
        + [
            (
                f"Персонаж {n}",
                "medic",
                ", ".join(f"{skill_prefix} {(n + k) % len(skills)}" for k in range(3)),
            )
            for n in people
        ],
        "skills": [("id", "name", "power", "weapon", "trait", "special")]
        + [(f"skill {n}", f"Навык {n}", "3+", "blade", "medic", "Текст. " * 10) for n in skills],
        "weapons": [("name", "tags", "power")] + [(f"Нож {n}", "blade", "+1") for n in weapons],
        "drugs": [("name", "form", "copies", "expires")]
        + [(f"Препарат {n}", "pill", 5, "06.03.2027 23:00") for n in drugs],
    }


def as_csv(folder, scale, **options):
    for table, rows in tables(scale, **options).items():
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        folder.write(f"{table}.csv", text.getvalue())


def as_printed_csv(folder, scale):
    as_csv(folder, scale)
    opened = load_game(folder.path)
    record_printed(opened, opened.deck.cards, "ru")


GAMES = {
    "CSV": as_csv,
    "xlsx": lambda folder, scale: folder.write("game.xlsx", xlsx(**tables(scale))),
    "CSV, all printed": as_printed_csv,
    "CSV, every skill misspelt": lambda folder, scale: as_csv(folder, scale, skill_prefix="skil"),
}
PAST_THE_LIMITS = {
    "a million copies": lambda it: it.tables(drugs="name,copies\nTea,1000000\n"),
    "a table over 20 MB": lambda it: it.tables(drugs="a" * (limits.FILE_BYTES + 1)),
    "a million rows": lambda it: it.tables(drugs="name\n" + "Tea\n" * 10**6),
    "a cell at XFD1048576": lambda it: it.write("game.xlsx", xlsx(drugs={"XFD1048576": "x"})),
}


def milliseconds(fill, *arguments, runs=5):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch) / "game")
        fill(folder, *arguments)
        times = []
        for _ in range(runs):
            start = time.process_time()
            problems_in(folder.path, "ru")
            times.append(time.process_time() - start)
        return min(times) * 1000


def main():
    print("| `check`, ms of CPU | Usual game | × 10 | × 100 | × 10 against usual |")
    print("| --- | --- | --- | --- | --- |")
    for name, fill in GAMES.items():
        usual, tenfold, hundredfold = (milliseconds(fill, scale) for scale in (1, 10, 100))
        print(
            f"| {name} | {usual:.0f} | {tenfold:.0f} | {hundredfold:.0f} | {tenfold / usual:.1f} |"
        )
    print("\n| Refused | ms of CPU |\n| --- | --- |")
    for name, fill in PAST_THE_LIMITS.items():
        print(f"| {name} | {milliseconds(fill):.0f} |")


if __name__ == "__main__":
    main()
