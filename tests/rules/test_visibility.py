"""What the public, an owner and a master are each given."""

from terminal.rules.secrets.seen import Viewer
from tests.ward import Ward, with_rules


def test_the_public_sees_only_whether_someone_is_capable(ward):
    ward.use("stimulant#1", "nikita")
    ward.change_health("nikita", -1)
    seen = ward.seen("nikita", Viewer.PUBLIC)
    assert (seen.capable, seen.health, seen.doses, seen.taken) == (True, None, (), ())


def test_an_owner_sees_true_health_but_only_the_drugs_that_they_believe_in(ward):
    ward.use("poison#1", "nikita")
    ward.wait(minutes=10)
    owner, master = ward.seen("nikita", Viewer.OWNER), ward.seen("nikita")
    assert (owner.health, owner.effects, owner.taken) == (1, ["stimulant"], ("Stimulant",))
    assert (master.health, master.effects) == (1, [])


def test_a_public_verdict_is_the_same_whether_the_drug_was_real_or_fake(tmp_path):
    def verdicts(label):
        ward = Ward(tmp_path / label)
        ward.use(label, "artem")
        bout = ward.begin("artem/sambo artur/brawl vs nikita/knifework")
        return [ward.referee.fights.judge(bout, it) for it in (Viewer.PUBLIC, Viewer.MASTER)]

    real, fake = verdicts("stimulant#1"), verdicts("poison#1")
    assert real[0] == fake[0]
    assert [str(it[1].sides[0].power) for it in (real, fake)] == ["7", "6"]


def test_a_game_that_reveals_only_the_outcome_gives_players_no_sums(tmp_path):
    ward = Ward(tmp_path, with_rules(reveal="outcome"))
    bout, judge = ward.begin("artem/sambo vs nikita"), ward.referee.fights.judge
    assert [len(judge(bout, viewer).sides) for viewer in Viewer] == [0, 0, 2]
