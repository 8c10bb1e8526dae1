"""Games for the overview: one that uses rules 56 to 61, and a random cast of any size."""

import random

PLAGUE = {
    "characters": """
        name,health,traits,firearms,skills,items,effects,knows
        Ada,,medic,,box|surgery,serum x2,,bane
        Bram,4,gene,,fence|box,sabre,,
        Cleo,,,taser,ambush|slap,taser,,
        Dirk,,undead,,box,,fever,
        Edda,,,,box,,asleep,
        Finn,,,,box,,,
        Gus,,,,kick,,,
        Hal,,,,smite|hex|rage,,,
    """,
    "skills": """
        id,name,type,power,weapon,opponent_weapon,trait,question,bonus,bonus_when,effect,copies
        box,Boxing,,3,unarmed,unarmed,,,,,,
        kick,Kicking,,3,unarmed,unarmed,,,,,,
        fence,Fencing,,3+,blade,,,,+1,attacking,,
        ambush,Ambush,,4,,,,From behind?,,,,
        slap,Slap,,-1,,,,,,,,
        smite,Smite,,2,,,,,+3,undead or medic,,
        hex,Hex,,9,,,witch,,,,,
        rage,Rage,,6,,,Mutation,,,,,
        lost,Lost art,,7,,,,,,,,0
        surgery,Surgery,noncombat,,,,medic,,,,stitched,
    """,
    "weapons": """
        id,name,tags,power,firearm,effect
        sabre,Sabre,blade,+1,,venom
        taser,Taser,,,yes,paralysis
    """,
    "drugs": """
        id,name,copies,delay,duration,health,cures,giver_trait,looks_like,then,target,otherwise,changes
        serum,Serum,3,,,,fever|cyanide,medic,,,,,
        bane,Wolfsbane,1,10,,-2,,,serum,,,,
        charm,Charm,1,,,,bane,witch,,,,,
        cyanide,Cyanide,1,,,-3,,,,,,,
        mutagen,Mutagen,2,2,,,,,,mutation,gene or chance 10%,sickness,
    """,
    "effects": """
        id,name,when,until,delay,duration,health,power,gives,blocks,then,state,changes,feels
        fever,Fever,,,,20,,-1,,,coma,,,You shiver.
        coma,Coma,,,5,15,-1,,,all,death,,,
        death,Death,,,,,,,,,,dead,,
        venom,Venom,,stitched,5,,-1,,,,,,,
        stitched,Stitched,,,,30,,,sewn,,,,,
        bleeding,Bleeding,"wounded, not sewn",,10,,-1,,,,,,,
        paralysis,Paralysed,,hit,,10,,,,all,,,,
        asleep,Asleep,,hit,,,,,,all,,,,
        mutation,Mutation,,,,,,,,,,,full health +2,
        sickness,Sickness,,,5,,-2,,,,,,,
    """,
}


def crowd(size, seed=0):
    """Hardly any two are alike, which is the overview's worst case."""
    pick = random.Random(seed)
    traits, tags = ["medic", "veteran", "undead", "noble"], ["blade", "club", "spear"]
    skills = ["id,name,power,weapon,opponent_weapon,trait,opponent_trait,bonus,bonus_when"]
    for n in range(40):
        own, theirs = (pick.choice([*[""] * 8, "unarmed", "armed", *tags]) for _ in range(2))
        needs, wants = (pick.choice([*[""] * 16, "not undead", *traits]) for _ in range(2))
        when = pick.choice([*[""] * 8, "attacking", "defending", "unarmed", *tags, *traits])
        power = f"{pick.randint(1, 6)}{pick.choice(['', '+'])}"
        skills.append(
            f"s{n},Skill {n},{power},{own},{theirs},{needs},{wants},{when and '+2'},{when}"
        )
    people = ["id,name,traits,skills,items,effects"]
    for n in range(size):
        cells = (
            traits[n : n + 1] or pick.sample(traits, pick.randint(0, 2)),
            (f"s{it}" for it in pick.sample(range(40), 3)),
            (f"w{it}" for it in pick.sample(range(6), pick.choice([0, 0, 1, 1, 2]))),
            pick.choice([[], [], [], ["fever"]]),
        )
        people.append(",".join([f"c{n}", f"Character {n}", *map("|".join, cells)]))
    held = [sum(f"w{n}" in it for it in people) for n in range(6)]
    weapons = (f"w{n},Weapon {n},{tags[n % 3]},+{n % 2},{held[n] + 1}" for n in range(6))
    return {
        "characters": "\n".join(people),
        "skills": "\n".join(skills),
        "weapons": "\n".join(["id,name,tags,power,copies", *weapons]),
        "drugs": PLAGUE["drugs"],
        "effects": PLAGUE["effects"],
    }
