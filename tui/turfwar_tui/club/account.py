"""A player's own account: their nickname, their keys, whom they have muted, and the way to delete it."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import fold
from turfwar_rules.host.limits import duration
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.storage.accounts import Credential
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.commands.accounts import day
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText, Dialog, confirm
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_WHAT_GOES = (
    "Your gangs, cards, settings, progress, campaigns and games against bots are deleted for good. "
    "Games with other people are conceded if unfinished, and stay for them without your name."
)


def _section(title: str, rows: list[Item]) -> list[Item]:
    return [Item(""), Item([Span(title, "bold accent")]), *rows]


class AccountPage(Page):
    DEFAULT_CSS = stylesheet("list_page")
    app: ClubApp

    def __init__(self) -> None:
        super().__init__()
        self._accounts, self._visitor = self.app.accounts, self.app.visitor
        self._rows = self._list_rows()
        self.menu = Menu(lambda: self._rows, id="list")

    def catch_up(self) -> None:
        self._rows = self._list_rows()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.catch_up()

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Panel(self._draw_about, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        return [Span("Your account", "bold accent")], self._visitor.person.name

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), *super().controls()]

    def _list_rows(self) -> list[Item]:
        person, lobby = self._visitor.person, self.app.lobby
        keys = [*map(self._key_row, self._accounts.store.credentials(person.owner))]
        muted = [
            Item(
                name,
                partial(lobby.moderation.mute, self._visitor, owner, muted=False),
                about=f"Choose this to hear {name} again.",
            )
            for owner, name in lobby.moderation.muted_by(person.owner).items()
        ]
        rename = partial(lobby.rename, self._visitor)
        return [
            self._action(
                "Change your nickname",
                lambda: AskText("Your nickname", rename, person.name, LONGEST_NAME),
                "What the others call you, from your next game on.",
            ),
            self._action("Add a key", self._show_code, "Get a code that lets another SSH key in as you."),
            self._action(
                "Enter a link code",
                lambda: AskText("The code from your other key", self._offer_to_link),
                "Join the account that gave you a code. All that you have here comes with you.",
            ),
            self._action("Delete your account", self._ask_to_delete, "It asks first, and cannot be undone."),
            *_section("Your keys", keys),
            *_section("Muted", muted or [Item([Span("Nobody.", "dim")])]),
        ]

    def _action(self, label: str, page: Callable[[], Page], about: str) -> Item:
        return Item([Span(label, "bold")], lambda: self.app.push_screen(page()), about=about)

    def _key_row(self, key: Credential) -> Item:
        in_use = key.id == self._visitor.person.credential
        note = Span("  in use", "good") if in_use else Span(f"  last used {day(key.used, 'never')}", "dim")
        added = "" if key.added is None else f"Added on {day(key.added, '')}. "
        about = added + ("You are connected with it." if in_use else "Choose it to remove it.")
        remove = partial(self._accounts.remove_key, self._visitor.person, key)
        body = [key.label, "", "It will no longer open your account, and its connections end."]

        def offer() -> None:
            self._accounts.check_removable(self._visitor.person, key)
            self.app.push_screen(confirm("Remove this key?", "Yes, remove it", remove, body))

        return Item([key.label, note], offer, about=about)

    def _show_code(self) -> Page:
        code = self._accounts.link_code(self._visitor.person).code
        life = duration(self.app.lobby.limits.link_seconds)
        body: list[Line] = [
            f"Within {life}, run this with the key that you want to add:",
            "",
            ["    ssh HOST link ", Span(code, "bold warn")],
            "",
            "Or connect with that key, and enter the code on this page. It works once. "
            "Whoever uses it becomes you, so keep it to yourself.",
        ]
        return Dialog("Add a key", body)

    def _offer_to_link(self, typed: str) -> None:
        name = self._accounts.name_of(self._accounts.giver_of(typed, self._visitor.address))
        body = [
            "Go on only if that account is yours. Its keys will open all that you have here, "
            "and the two cannot be parted again."
        ]
        link = partial(self.app.link, typed)
        self.app.push_screen(confirm(f'Become one account with "{name}"?', "Yes, link them", link, body))

    def _ask_to_delete(self) -> Page:
        ask = AskText("To delete your account, type your nickname", self._delete)
        ask.body = [_WHAT_GOES]
        return ask

    def _delete(self, typed: str) -> None:
        person = self._visitor.person
        if fold(typed) != fold(person.name):
            raise BadRequest(f'Nothing was deleted. Your nickname is "{person.name}".')
        self._accounts.delete(person.owner, "Your account has been deleted.")
        # They chose to go, so the exit status is not that of one who was sent away.
        self.app.exit()

    def _draw_about(self, width: int, height: int) -> list[Line]:
        row = self.menu.current
        return [[" ", *line] for line in paragraphs([row.about if row else ""], width - 2)]
