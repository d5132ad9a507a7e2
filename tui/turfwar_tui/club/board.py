"""The noticeboard."""

from functools import partial

from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.storage.board import Post
from turfwar_tui.club.company import mute_option
from turfwar_tui.club.list_page import About, ListPage, remark
from turfwar_tui.drawing.lines import Span, paragraphs
from turfwar_tui.screens.dialogs import AskText, Choice, Option
from turfwar_tui.widgets.menu import Item

_MARGINS = 7


class BoardPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Noticeboard")
        self._new: set[int] = set()

    def on_resize(self) -> None:
        self.catch_up()

    def list_rows(self) -> list[Item]:
        board, limits = self.lobby.board, self.lobby.limits
        self._new |= {post.id for post in board.unread(self.owner)}
        board.mark_read(self.owner)
        # With room to spare, so that a long notice is refused with a reason and not cut short.
        ask = partial(AskText, "Your notice", partial(board.post, self.owner), limit=2 * limits.chat_length)
        about = About("post", "write", f"Every member sees it, for {counted(limits.post_days, 'day')}.")
        rows = [row for post in board.posts(self.owner) for row in self._post_rows(post)]
        return [
            Item([Span("Put up a notice", "bold")], lambda: self.app.push_screen(ask()), about=about),
            *(rows or [Item(""), remark("The board is bare.")]),
        ]

    def _post_rows(self, post: Post) -> list[Item]:
        """The cursor rests under the text, so that moving down brings all of it into view."""
        age = wording.ago(self.lobby.clock.now() - post.at)
        signature = [
            Span(f"  {post.name}", "bold warn" if post.by_the_host else "accent"),
            Span(f", {age}", "dim"),
            Span("  new" if post.id in self._new else "", "good"),
        ]
        text = paragraphs([post.text], self.app.size.width - _MARGINS)
        choices: list[Option] = [("Leave it", lambda: None)]
        verb = ""
        if post.owner == self.owner:
            verb = "take down"
            choices.append(("Take it down", partial(self.lobby.board.take_down, self.owner, post.id)))
        elif not post.by_the_host:
            verb = "mute"
            choices.append(mute_option(self.app, post.owner))
        ask = partial(Choice, post.name, choices, [post.text])
        sign = Item(signature, lambda: self.app.push_screen(ask()), about=About(post.id, verb, ""))
        return [Item(""), *map(Item, text), sign]
