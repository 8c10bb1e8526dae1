"""What the Pi's screen says while it installs, and how the laptop words the Pi's report."""

from terminal.wording import Finding, Words, joined, phrase

STAGE_NAMES = {
    "system": phrase("Waiting for the system to start"),
    "copy": phrase("Checking and unpacking the files"),
    "packages": phrase("Installing the system's packages"),
    "program": phrase("Installing the program"),
    "game": phrase("Loading the game"),
    "kiosk": phrase("Setting up the kiosk"),
}


def screen_words(name: str, title: str) -> dict[str, Words]:
    return {
        **STAGE_NAMES,
        "title": phrase("Setting up terminal “{name}” for “{title}”", name=name, title=title),
        "wait": phrase("This takes some minutes. Leave the power on."),
        "ready": phrase("Done. The Pi now restarts into the game."),
        "failed": phrase(
            "The installation has failed. Put the card in the laptop and prepare it again. "
            "If this Pi had a kiosk, it starts in a minute."
        ),
    }


def reported(report: str, path: str) -> Finding:
    """`report` is the text of the file at `path`: a state, then what the installer said."""
    state, *log = report.splitlines() or [""]
    if state == "ready":
        return Finding("ok", phrase("The Pi has installed what it was last given."))
    if stage := STAGE_NAMES.get(state.removeprefix("failed ")):
        message = phrase("The Pi failed at the step “{stage}”.", stage=stage)
        fix = phrase("Prepare the card again. The whole report is in {path}.", path=path)
        return Finding("error", joined((message, *log[-2:]), " "), fix)
    return Finding(
        "warning",
        phrase("The Pi was turned off while it was installing."),
        phrase("Put the card back and turn the Pi on. It carries on by itself."),
    )
