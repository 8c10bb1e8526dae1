"""A small game for rules 51 to 55."""

CAST = 'name,health,traits,skills\nann,,medic,"aid, once"\nbob,{bob},,\ncid,,,'
EFFECTS = """
    name,duration,health,power,blocks,state,target,when
    aid,,+1,,,,down,
    stun,5,,,all,,,
    finish,,,,,dead,down,
"""
DRUGS = """
    name,delay,health,cures,copies,expires,target
    poison,10,-2,,2,,
    antidote,,,poison,2,,
    salve,,+1,,2,,wounded
    milk,,,,2,01:30,
"""
TABLES = {
    "characters": CAST.format(bob=""),
    "effects": EFFECTS,
    "drugs": DRUGS,
    "skills": """
        name,type,power,effect,uses,cooldown
        aid,noncombat,,aid,,
        finish,noncombat,,finish,,
        hit,,5,,,
        once,,5,,1,
        rest,,5,,,10
    """,
    "weapons": "name,firearm\npistol,yes",
}
