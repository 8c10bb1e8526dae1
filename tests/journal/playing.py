"""A big game, played at random through the real referee."""

import contextlib
import shutil
from pathlib import Path

from terminal.gamefiles import load_game
from terminal.journal import Journal
from terminal.referee import Referee
from terminal.rules.fight.fighters import Fighter
from terminal.rules.fight.fights import Fight
from terminal.rules.fight.lineup import Lineup
from terminal.rules.fight.shots import Scene
from terminal.rules.refusal import Refusal
from terminal.rules.secrets.proof import Dosing
from terminal.rules.secrets.seen import Viewer

FIRST_FORMAT = Path(__file__).parent / "format-1"
EFFECTS = """id,name,duration,power,blocks,extra_health,then,when
stun,Stunned,1,,all,,daze,
daze,Dazed,10,-1,,,,
brace,Braced,30,,,1,,
pain,In pain,,-1,,,,wounded
"""
REACTING = """id,name,duration,power,blocks,extra_health,then,when,until,changes,target,otherwise
stun,Stunned,1,,all,,daze,,hit,,,
daze,Dazed,10,-1,,,,,,,,
brace,Braced,30,,,1,,,,,,
pain,In pain,,-1,,,,wounded or health < 2,,,,
rage,Enraged,5,,,,,"hit, not rage",fell,damage +1,chance 30%,nothing
tired,Tired,5,,,,,fought,,bleed_out -5,,
"""
SKILLS = """id,name,power,weapon,actions,uses,cooldown
sambo,Sambo,5,,"stun, brace",100000,
boxing,Boxing,3+,unarmed,stun,,1
brawl,Brawl,2,,,,
"""


def big_game(path, morphine=30, people=40, effects=EFFECTS):
    shutil.copytree(FIRST_FORMAT / "game", path)
    skills = ("sambo", "boxing", "brawl")
    rows = (f"player{n},Игрок {n},{skills[n % 3]},pistol\n" for n in range(people))
    (path / "characters.csv").write_text("id,name,skills,firearms\n" + "".join(rows))
    (path / "effects.csv").write_text(effects)
    (path / "skills.csv").write_text(SKILLS)
    with (path / "game.toml").open("a") as settings:
        settings.write("[rules]\nbleed_out = 60\n")
    drugs = path / "drugs.csv"
    drugs.write_text(drugs.read_text().replace("Morphine,30", f"Morphine,{morphine}"))
    return load_game(path)


def terminal_at(data, folder, board):
    journal = Journal(data, folder.key, data.name, computer=board)
    return journal, Referee(folder.deck, journal)


def fighter(referee, character):
    [skill] = character.skills
    return Fighter(character, referee.game.skills[skill], skill_ref=f"{character.id}/{skill}")


def bout_of(referee, lone, others):
    fighters = tuple(fighter(referee, it) for it in (*others, lone))
    return referee.fights.begin(Fight(Lineup(fighters, (*[0] * len(others), 1))))


def play(referee, random):
    """One visit to a terminal. Some are refused, as at a real game."""
    people = random.sample(list(referee.game.characters.values()), 4)
    [visit] = random.choices((_fight, _shoot, _dose, _heal, _undo), (38, 8, 20, 30, 2))
    with contextlib.suppress(Refusal):
        visit(referee, random, people)


def _fight(referee, random, people):
    lone, *others = people[: random.choice((2, 2, 3, 4))]
    played = referee.fights.play(bout_of(referee, lone, others), Viewer.PUBLIC)
    if played.acts:
        referee.fights.choose(played.event, random.choice([played.acts[0], *played.acts]))
    return played.event


def _shoot(referee, random, people):
    shooter = Fighter(people[0], weapon=referee.game.weapons["pistol"])
    referee.shots.fire(shooter, people[1], people[1], Scene())


def _dose(referee, random, people):
    label = random.choice([card for card in referee.deck.cards if card.kind == "drug"])
    referee.drugs.use(label, Dosing(people[0], people[1]))


def _heal(referee, random, people):
    weakest = min(people, key=lambda character: referee.people.see(Viewer.MASTER, character).health)
    referee.people.change_health(weakest, 2)


def _undo(referee, random, people):
    referee.log.undo(_fight(referee, random, people).id)
