"""The Textual app: starts the chosen chore, shows what it says, and passes answers back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.widgets import Button, Input, OptionList, ProgressBar, Static
from textual.widgets.option_list import Option

from terminal.ui.laptop.dialogue import Asked, Dialogue, Progressed, Told
from terminal.ui.laptop.menu import Chore, Host
from terminal.ui.theme import CONSOLE, NIGHT
from terminal.wording import LANGUAGES, Finding, Words, joined, phrase, phrase_in, say
from terminal.wording.languages import next_language


@dataclass
class Finished(Message):
    leaves: bool


class Choices(OptionList):
    FOCUS_ON_CLICK = False  # the keys stay with the question, if there is one

    def on_click(self, click: Click) -> None:
        """The second half of a double click would answer the next question."""
        if click.chain > 1:
            click.prevent_default()


class Home(App[bool], inherit_bindings=False):
    """Ends with True to make way for the kiosk."""

    CSS_PATH = "home.tcss"
    TITLE = "larp-terminal"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "#menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("f2", "language"),
        # In a Russian layout, the key Q sends Ctrl+Й on some terminals.
        Binding("ctrl+q,ctrl+й", "leave", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._chores = {chore.id: chore for group in host.menu for chore in group}
        self._palette = CONSOLE if self.console.color_system == "standard" else NIGHT
        self.register_theme(self._palette.theme())
        self.theme = "field"
        self.dialogue: Dialogue | None = None  # of the chore in hand
        self.asked: Asked | None = None
        self.findings: list[Finding] = []
        self._chore: Chore | None = None
        self._next: Callable[[], object] | None = None  # once the chore in hand is cancelled
        self._height = (0, 0)  # of what was said, and of the room for it
        self._menu = Choices(id="menu")
        self._said = VerticalScroll(id="said", can_focus=False)
        self._options = Choices(id="options")
        self._typed = Input(id="typed", compact=True)
        self._bar = ProgressBar(show_eta=False)

    def compose(self) -> ComposeResult:
        yield Static(id="top")
        with Horizontal(id="floor"):
            yield self._menu
            with Vertical(id="pane"):
                yield self._said
                yield self._bar
                with Vertical(id="asking"):
                    yield Static(id="question")
                    yield self._options
                    yield self._typed
        yield Static(id="hint")
        with Horizontal(id="keys"):
            for action in ("go_on", "cancel", "language", "leave"):
                button = Button(id=action, action=f"app.{action}", compact=True)
                button.can_focus = False
                yield button

    def on_mount(self) -> None:
        self._show_menu()
        self.screen.screen_layout_refresh_signal.subscribe(self, self._follow)
        self._start(None, self._host.greet)

    def on_unmount(self) -> None:
        if self.dialogue:
            self.dialogue.answers.put(None)

    @on(OptionList.OptionHighlighted, "#menu")
    def _show_hint(self) -> None:
        option = self._menu.highlighted_option
        self._write("#hint", self._chores[str(option.id)].hint if option else "")

    @on(OptionList.OptionSelected, "#menu")
    def _chosen(self, event: OptionList.OptionSelected) -> None:
        chore = self._chores[str(event.option_id)]
        self._when_free(partial(self._start, chore, partial(self._host.do, chore)))

    @on(OptionList.OptionSelected, "#options")
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self._answer(event.option_index)

    @on(Input.Submitted)
    def action_go_on(self) -> None:
        if text := self._typed.value.strip():
            self._answer(text)

    def action_cancel(self) -> None:
        self._answer(None)

    def action_leave(self) -> None:
        self._when_free(partial(self.exit, False))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list of answers takes the page keys for itself."""
        return action != "page" or not self.asked

    def action_page(self, step: int) -> None:
        self._said.scroll_relative(y=step * (self._said.size.height - 2), animate=False)

    def action_language(self) -> None:
        self._host.switch_language()
        self._said.remove_children()
        self._said.mount_all(map(self._paragraph, self.findings))
        self._show_menu()
        self._show()

    def on_told(self, message: Told) -> None:
        self.findings.append(message.finding)
        self._said.mount(self._paragraph(message.finding))

    def on_progressed(self, message: Progressed) -> None:
        self._bar.update(total=message.total, progress=message.done)

    def on_asked(self, message: Asked) -> None:
        self.asked = message
        self._typed.value = message.suggestion
        self._options.clear_options()
        self._show()
        (self._options if message.options else self._typed).focus()

    def on_finished(self, message: Finished) -> None:
        self.dialogue, after, self._next = None, self._next, None
        self.clear_notifications()
        self._show_menu()
        self._show()
        self._menu.focus()
        if message.leaves:
            self.exit(True)
        elif after:
            after()

    def _when_free(self, action: Callable[[], object]) -> None:
        """A question may be dropped. Work may not: half a copy would be left on a card."""
        if self.asked:
            self._next = action
            self._answer(None)
        elif self.dialogue:
            self.notify(self._say(phrase("Wait until this is finished.")), markup=False)
        else:
            action()

    def _start(self, chore: Chore | None, work: Callable[[Dialogue], bool]) -> None:
        self._chore, self.findings = chore, []
        self.dialogue = dialogue = Dialogue(self.post_message)
        self._said.remove_children()
        self._said.scroll_home(animate=False, immediate=True, force=True)
        self._bar.update(total=None, progress=0)
        self._show()
        self.run_worker(lambda: self.post_message(Finished(work(dialogue))), thread=True)

    def _answer(self, answer: str | int | None) -> None:
        if self.asked and self.dialogue:
            self.asked = None
            self._show()
            self.dialogue.answers.put(answer)

    def _show_menu(self) -> None:
        name, at = self._host.game_name, self._menu.highlighted
        self._write("#top", joined(filter(None, (self.TITLE, name)), " · "))
        options: list[Option | None] = []
        for group in self._host.menu:
            options += (
                Option(self._text(it.label), it.id, disabled=it.needs_a_game and not name)
                for it in group
            )
            options.append(None)
        self._menu.set_options(options[:-1])
        self._menu.highlighted = at or 0
        self._show_hint()

    def _show(self) -> None:
        asked, at = self.asked, self._options.highlighted
        self.query_one("#pane").border_title = self._text(self._chore.label if self._chore else "")
        self._bar.display = bool(self.dialogue and not asked)
        self.query_one("#asking").display = self.query_one("#cancel").display = bool(asked)
        self._options.display = bool(asked and asked.options)
        self._typed.display = self.query_one("#go_on").display = bool(asked and not asked.options)
        if asked:
            self._write("#question", asked.question)
            self._options.set_options(map(self._text, asked.options))
            self._options.highlighted = at or 0
        keys: dict[str, tuple[str, Words]] = {
            "go_on": ("Enter", phrase_in("home", "Go on")),
            "cancel": ("Esc", phrase_in("home", "Cancel")),
            "language": ("F2", LANGUAGES[next_language(self._host.language)].own_name),
            "leave": ("Ctrl+Q", phrase_in("home", "Quit")),
        }
        for action, (key, label) in keys.items():
            self.query_one(f"#{action}", Button).label = Content.assemble(
                (key, "$primary"), " ", self._say(label)
            )

    def _follow(self, _: object) -> None:
        """Show the first problem, or else the latest words, and say if there are more."""
        if self._height != (height := (self._said.virtual_size.height, self._said.size.height)):
            self._height, problems = height, self._said.query(".-problem")
            shows_the_end = self.asked or not problems
            row = self._said.max_scroll_y if shows_the_end else problems.first().virtual_region.y
            self._said.scroll_to(y=row, animate=False, immediate=True, force=True)
        more = phrase("Scroll with the wheel, or PgUp and PgDn") if self._said.max_scroll_y else ""
        self.query_one("#pane").border_subtitle = self._text(more)

    def _paragraph(self, finding: Finding) -> Static:
        paragraph = Static(self._text(joined(filter(None, (finding.message, finding.fix)), " ")))
        colours = {"warning": self._palette.warning, "error": self._palette.bad}
        if finding.level in colours:
            paragraph.styles.border_left = ("thick", colours[finding.level])
            paragraph.add_class("-problem")
        return paragraph

    def _write(self, selector: str, words: Words) -> None:
        self.query_one(selector, Static).update(self._text(words))

    def _text(self, words: Words) -> Content:
        """Unlike a string, this is never read as markup."""
        return Content(self._say(words))

    def _say(self, words: Words) -> str:
        return say(words, self._host.language)
