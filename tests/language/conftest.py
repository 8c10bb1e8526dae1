import pytest

from tests.tables import Table

CAST = """
    name,traits,firearms
    ann,"medic, hit or miss",pistol
    bob,nurse,
    cid,android,
"""


@pytest.fixture
def table(cli, tmp_path):
    return Table(
        cli,
        tmp_path,
        "bleed_out = 10",
        characters=CAST,
        skills="name,power\nstrike,5",
        weapons="name,tags,firearm\nknife,blade,\npistol,,yes",
        drugs="name,duration,copies\ntea,10,5",
    )
