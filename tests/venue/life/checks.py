"""What a terminal shows, against the story that its events tell."""

from collections import Counter

from tests.venue import oracle
from tests.venue.life.story import Story, in_order
from tests.venue.view import TICK


def check_states(desk, at=None):
    story, terminal = desk.story(at), desk.at(at)
    for id, body in story.everyone().items():
        if body.untouched() and id not in story.editions.game.characters | desk.tables.characters:
            continue
        seen, expected = terminal.state(id), story.state(id)
        message = "{} (asked at {}) is {}, not {}"
        desk.require(oracle.alike(seen, expected, TICK), message, id, at, seen, expected)
        desk.night.tally["states checked"] += 1
    # Runs keep the numbers that they have now, whatever has been undone since.
    run, due = terminal.run(), (Story(desk.events, at) if at else story).run
    desk.require(run == due, "run {} (asked at {}), not {}", run, at, due)


def check_behind(desk):
    behind = desk.terminal.is_behind()
    desk.require(behind == desk.is_behind(), "is_behind is {}", behind)
    desk.night.tally["told that it is behind"] += behind


def check_clock(desk):
    shown, confirmed = desk.terminal.clock()
    error = desk.night.zone.time(shown) - desk.night.truth.now
    desk.require(confirmed and not error, "shows {!r}, confirmed: {}", shown, confirmed)


def check_log(desk):
    """Every event at its true time. First tables are listed only if they turn out to be an edit."""
    zone, story = desk.night.zone, desk.recorded()
    seen = Counter(
        (it.kind, None if it.kind == "edit" else it.id, zone.time(it.time), it.undone)
        for it in desk.terminal.log()
    )
    listed = (it for it in desk.events if it.kind != "tables" or it in story.edits)
    expected = Counter(
        (it.kind.replace("tables", "edit"), it.id, it.moment, it in story.undone) for it in listed
    )
    message = "the log has {}, not {}"
    desk.require(seen == expected, message, list(seen - expected), list(expected - seen))


def check_expiry(desk, drug, at=None):
    now, began = at or desk.night.truth.now, desk.story(at).began
    expiry = desk.night.zone.expiry(drug.expires, now if began is None else began)
    status = desk.at(at).label_status(f"{drug.id}#1")
    holds = status == ("expired" if now >= expiry else "valid")
    desk.require(holds, "{} is {} at {!r}", drug.expires, status, desk.night.zone.local(now))
    form = "date" if ":" not in drug.expires else "time" if "-" in drug.expires else "time of day"
    desk.night.tally[f"expired by a {form}"] += now >= expiry
    return expiry


def check_silence(desk):
    """Returns since when it has lasted, if there is one."""
    zone, seen, expected = desk.night.zone, desk.terminal.silence(), desk.story().silence()
    seen = seen and (zone.time(seen[0]), set(seen[2]), zone.time(seen[1]))
    expected = expected and (*expected, desk.night.truth.now)
    desk.require(seen == expected, "the silence is {}, not {}", seen, expected)
    desk.night.tally["silences" if seen else "breaks with no question"] += 1
    return seen and seen[0]


def check_words(desk):
    """55: a word is a doubt just if it was untrue. Play within a pause may be one too."""
    story, doubts = desk.story(), desk.terminal.doubts()
    covered = set().union(*story.covered.values())
    for word in in_order(set(story.untrue) & set(story.present)):
        allowed = [*(story.untrue[word] or [None]), *["paused"] * (word in covered)]
        doubt = doubts.get(word.id)
        desk.require(doubt in allowed, "the doubt about {} is {}, not {}", word, doubt, allowed)


def check_disputes(desk):
    """54: a pause is disputed just if it covers play that knew nothing of it."""
    story, disputed = desk.story(), set().union(*desk.terminal.disputes())
    pauses = [it for it in story.present if it.kind == "pause"]
    for pause in pauses:
        # Of several that begin in one second, any may be named.
        twins = [it for it in pauses if it.moment == pause.moment]
        holds = any(it.id in disputed for it in twins) == any(it in story.covered for it in twins)
        desk.require(holds, "{} covers {}", pause, story.covered.get(pause))
