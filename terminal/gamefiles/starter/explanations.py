"""What each column means, for the notes on a new workbook's header."""

from terminal.wording import Phrase, phrase

_EVERY_TABLE = {
    "id": phrase(
        "A short, unique name for use in other cells. Empty: the name. "
        "The code derives from it, so do not change it after printing."
    ),
    "name": phrase("As it is printed and shown. Required."),
}
_EVERY_EFFECT = {
    "delay": phrase("Minutes until it acts. Empty: at once."),
    "duration": phrase(
        "Minutes that it lasts. Empty: its power, traits, blocks and armour stay for the run."
    ),
    "health": phrase("Changes health once: +1 heals, -2 harms."),
    "power": phrase("Added to power while it lasts: +1, -1 or +."),
    "gives": phrase("Traits that it gives while it lasts."),
    "cures": phrase("The drugs and effects that it ends, pending or active."),
    "overdose": phrase("This many doses at once are an overdose. Empty: never."),
    "overdose_damage": phrase("Dealt by an overdose. Empty: 1."),
    "blocks": phrase(
        "What its bearer cannot do while it lasts: fight, shoot, give, skills or all."
    ),
    "extra_health": phrase("Armour: wounds from rounds and shots come off this first."),
    "then": phrase("The drugs or effects that start when this one runs out."),
    "feels": phrase("What its bearer reads on their own screen."),
    "state": phrase("stable stops bleeding out, dead kills, alive brings the dead back."),
    "target": phrase(
        "Who can get it, such as: down, not android. A comma is “and”; “or” works too."
    ),
    "otherwise": phrase(
        "What those who fail the target get in its place, with no sign: a row, or nothing."
    ),
    "until": phrase("It ends as soon as this holds, such as: hit, or not down."),
    "changes": phrase(
        "What it alters: full health +2, damage +1, wounds -1, bleed_out +20, Fever +20."
    ),
}
EXPLANATIONS: dict[str, dict[str, Phrase]] = {
    "skills": {
        **_EVERY_TABLE,
        "type": phrase("Only a combat skill can be played in a fight. Empty: combat."),
        "power": phrase("Required for a combat skill: 3, 3+ or -1. The plus breaks a tie."),
        "hint": phrase("How the total is worked out. Empty: written for you."),
        "special": phrase("Text for the card and the verdict. Players apply it themselves."),
        "weapon": phrase(
            "What the player must hold: unarmed, armed, or weapons and tags of which one must "
            "match. Empty: anything."
        ),
        "opponent_weapon": phrase("What every opponent must hold, written in the same way."),
        "trait": phrase("What the player must be, such as: medic or nurse, not wounded."),
        "opponent_trait": phrase("What every opponent must be, written in the same way."),
        "question": phrase("A yes/no question for the kiosk to ask. A no makes the card illegal."),
        "bonus": phrase("Added to the power when its condition holds: +1, -1 or +."),
        "bonus_when": phrase(
            "surrounded, surrounding, attacking, defending, question, wounded, not wounded, "
            "or weapons or traits that every opponent has. Empty: always."
        ),
        "damage": phrase("Dealt on a win. Empty: the weapon's, or else the game's."),
        "actions": phrase(
            "What the winner may do instead of damage: disarm, an effect's id or name, "
            "or anything for the players to act out."
        ),
        "copies": phrase(
            "Cards with no owner. Empty: 1 if no character has the skill or that card is printed, "
            "else 0."
        ),
        "uses": phrase("How many times each character may use it in one run. Empty: no limit."),
        "cooldown": phrase("Minutes to wait after each use. Empty: none."),
        "effect": phrase(
            "An effect's id or name. In a fight it goes with the damage. Out of one: also "
            "identify or diagnose."
        ),
    },
    "weapons": {
        **_EVERY_TABLE,
        "tags": phrase("Kinds of weapon that a condition can name, such as blade."),
        "power": phrase("Added to its holder's power: +1, -1 or +."),
        "damage": phrase("Dealt on a win, unless the skill has its own. Empty: the game's."),
        "firearm": phrase("Whether it can be shot. Empty: no."),
        "copies": phrase("How many cards to print. Empty: 1."),
        "effect": phrase("An effect for whoever its blow hits; for a firearm, its shot."),
        "shot_damage": phrase("A firearm's own damage. Empty: the game's."),
        "uses": phrase("The shots in each copy of a firearm. Empty: no limit."),
        "pierces": phrase("Whether it passes armour. Empty: no."),
    },
    "characters": {
        **_EVERY_TABLE,
        "health": phrase("Full health. Empty: the game's."),
        "traits": phrase("Your own words for skills and drugs to ask for, such as medic."),
        "bleed_out": phrase("Minutes at zero health until death. Empty: the game's."),
        "firearms": phrase("The weapons or tags that this character can shoot."),
        "skills": phrase("Ids or names, separated by commas. Each gets a personal card."),
        "items": phrase("Weapons and drugs that start in the envelope: knife, morphine x2."),
        "effects": phrase(
            "Drugs and effects that this character has as each run begins: armour, mana x3."
        ),
        "knows": phrase("Disguised drugs that this character can tell from the real thing."),
    },
    "drugs": {
        **_EVERY_TABLE,
        "form": phrase("Chooses the label's shape. Empty: other."),
        "text": phrase("What players read when they check the label."),
        "copies": phrase("How many labels to print. Empty: 1."),
        "doses": phrase("How many times one label can be used. Empty: 1."),
        "expires": phrase("2027-03-06 23:00, or a date alone to last through that day."),
        "terminal": phrase("The name of the only terminal that takes it. Empty: any."),
        "giver_trait": phrase("Who can give it, such as: medic or nurse. Empty: anyone."),
        "in_combat": phrase("Whether it can be used in a fight. Empty: no."),
        **_EVERY_EFFECT,
        "looks_like": phrase("For a fake or a poison: the drug that players take it for."),
    },
    "effects": {
        "id": phrase("A short, unique name for use in other cells. Empty: the name."),
        "name": phrase("As it is shown. Required."),
        **_EVERY_EFFECT,
        "when": phrase(
            "It gives itself while this holds, such as wounded, or at a hit, fought or fell."
        ),
    },
}
