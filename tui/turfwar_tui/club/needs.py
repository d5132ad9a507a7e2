"""What needs the player, as rows: their moves, challenges, results and notices."""

from functools import partial

from turfwar_rules.host import wording
from turfwar_rules.host.inbox import Need
from turfwar_rules.storage.terms import DAY
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.features import OPENERS
from turfwar_tui.club.list_page import About, ListPage, remark
from turfwar_tui.drawing.lines import Span
from turfwar_tui.widgets.menu import Item

NOTHING = "Nothing needs you just now."


def need_row(app: ClubApp, need: Need) -> Item:
    key, opener = (need.topic, need.key, need.news), OPENERS.get(need.topic)
    if need.news:
        dismiss = partial(app.lobby.inbox.dismiss, app.visitor.person.owner, need.topic, need.key)

        def read() -> None:
            dismiss()
            if opener:
                opener(app, need.key)

        about = About(key, "see", need.text, dismiss) if opener else About(key, "dismiss", need.text)
        return Item(need.text, read, about=about)
    label, run = [Span(need.text, "bold")], partial(OPENERS[need.topic], app, need.key)
    row = Item(label, run, about=About(key, "open", need.about))
    if need.left is None:
        return row
    return row._replace(
        value=[Span(f"{wording.roughly(need.left)} left", "warn" if need.left < DAY else "dim")]
    )


class NeedsPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Needs you")

    def list_rows(self) -> list[Item]:
        inbox = self.lobby.inbox
        needs = inbox.needs(self.owner)
        rows = [need_row(self.app, need) for need in needs]
        if any(need.news for need in needs):
            about = About("clear", "dismiss", "What you still have to do stays.")
            clear = partial(inbox.dismiss_all, self.owner)
            rows += [Item(""), Item([Span("Dismiss all the news", "bold")], clear, about=about)]
        return rows or [remark(NOTHING)]
