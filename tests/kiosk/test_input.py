import shutil

from tests.kiosk.driving import kiosk


async def test_a_usb_scanner_types_a_code_and_ends_it_with_enter_or_tab(ward):
    async with kiosk(ward) as player:
        await player.type(ward.deck.code("artem/sambo"))
        await player.pilot.press(*ward.deck.code("nikita"), "9", "backspace", "tab", "enter")
        await player.until("Artem wins")


async def test_a_strangers_text_from_a_usb_scanner_never_confirms_a_round(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita")
        await player.type("меню дня")
        assert "not one of this game's codes" in player.screen
        assert not ward.on_disk("round")
        await player.type("q")
        assert "Artem wins" in player.screen


async def test_control_cards_play_a_whole_fight(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo artur control/side nikita knife#1 control/undo")
        await player.do("control/confirm control/explain")
        assert "Rule 10 (book)" in player.screen
        await player.do("control/back control/next control/next control/previous control/confirm")
        assert "Disarm → Nikita" in player.screen
        await player.do("control/again control/confirm control/language")
        assert "Nikita получает 1 ед. урона" in player.screen


async def test_touch_plays_a_whole_fight(ward):
    async with kiosk(ward, size=(60, 20)) as player:
        await player.do("artem/sambo artur")
        await player.touch("Tab")
        await player.do("nikita")
        for words in ("Resolve the round", "Show mercy", "Run away: Nikita"):
            await player.touch(words)
        assert "Get ready to run: Nikita" in player.screen
        await player.do("master")
        for words in ("lost card", "Skill card", "▼", "▼", "(search#1)"):
            await player.touch(words)
        assert "Revoke it" in player.screen


async def test_the_language_returns_to_the_games_for_the_next_person(ward):
    async with kiosk(ward) as player:
        await player.do("f2")
        assert "Ярлык препарата" in player.screen
        await player.wait(61)
        assert "Drug label" in player.screen


class BrokenDisk:
    """A file stands where the journal's folder was, which stops even root from writing."""

    def __init__(self, folder):
        self.folder, self.kept = folder, folder.with_name(f"{folder.name}-kept")

    def __enter__(self):
        self.folder.rename(self.kept)
        self.folder.touch()

    def __exit__(self, *error):
        self.folder.unlink()
        shutil.move(self.kept, self.folder)


async def test_nothing_is_shown_as_done_that_the_disk_did_not_take(ward):
    async with kiosk(ward) as player:
        await player.do("artem/sambo nikita")
        with BrokenDisk(ward.folder):
            await player.do("enter")
            assert "wins" not in player.screen
            assert "Cannot" in player.screen
        await player.do("enter")
        assert "Artem wins" in player.screen
        with BrokenDisk(ward.folder):
            await player.wait(21)
        await player.wait(31)
    assert (len(ward.on_disk("round")), ward.health("nikita")) == (1, 2)


async def test_an_unexpected_fault_is_logged_and_the_kiosk_goes_home(ward):
    async with kiosk(ward, doctor=lambda: 1 / 0) as player:
        await player.do("master")
        await player.pick("Doctor")
        await player.until("Something went wrong")
        assert "Drug label" in player.screen
        assert isinstance(player.faults.pop(), ZeroDivisionError)
