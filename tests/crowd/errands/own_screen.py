"""A look at one's own health."""

from tests.crowd.errands.errand import Errand
from tests.crowd.group import Lost


class OwnScreen(Errand):
    def __init__(self, cast, dice):
        self._who, self._wants_traits = cast.anyone(), dice.random() < 0.4

    def attempt(self, group):
        name, since = self._who.title(), len(group.seen)
        group.show_all([group.name_card(self._who)])
        group.confirm_without_looking()
        for _ in range(8):
            screen = group.look()
            wanted = "Traits: " if self._wants_traits else "health "
            if any(it.title == name and wanted in it.text for it in group.seen[since:]):
                return
            is_mine = screen.title == name and "My traits and training" in screen.options
            if screen.title == f"{name}: show your own card to confirm":
                group.show(group.name_card(self._who))
                continue
            group.pick("My traits and training" if is_mine else f"{name}: my health")
        raise Lost
