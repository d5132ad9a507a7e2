"""A player's own account: their nickname, their keys, whom they have muted, and the way to delete it."""

from collections.abc import Callable
from functools import partial

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import counted, fold
from turfwar_rules.host.limits import duration
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.storage.accounts import Credential
from turfwar_tui.club.list_page import About, ListPage, remark, section
from turfwar_tui.commands.accounts import day
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.screens.dialogs import AskText, Dialog, confirm
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item

_DELETED_AT_ONCE = 100
_WHAT_STAYS = "Games with other members stay, and so do ladder, daily, league and campaign fights."
_WHAT_GOES = (
    "Your gangs, cards, settings, progress, campaigns and games against bots are deleted for good. "
    "Games with other people are conceded if unfinished, and stay for them without your name."
)


class AccountPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Your account")
        self._accounts = self.app.accounts

    def list_rows(self) -> list[Item]:
        person, lobby = self.visitor.person, self.lobby
        keys = [*map(self._key_row, self._accounts.store.credentials(person.owner))]
        muted = [
            Item(
                name,
                partial(lobby.moderation.mute, self.visitor, owner, muted=False),
                about=About(owner, "unmute", f"You see nothing that {name} says."),
            )
            for owner, name in lobby.moderation.muted_by(person.owner).items()
        ]
        rename = partial(lobby.rename, self.visitor)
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
            *(Item(""), section("Your keys"), *keys),
            *(Item(""), section("Kept here"), *self._usage_rows()),
            *(Item(""), section("Muted"), *(muted or [remark("Nobody.")])),
        ]

    def _action(self, label: str, page: Callable[[], Page], about: str) -> Item:
        return Item(
            [Span(label, "bold")], lambda: self.app.push_screen(page()), about=About(label, "choose", about)
        )

    def _key_row(self, key: Credential) -> Item:
        in_use = key.id == self.visitor.person.credential
        note = Span("  in use", "good") if in_use else Span(f"  last used {day(key.used, 'never')}", "dim")
        added = "" if key.added is None else f"Added on {day(key.added, '')}. "
        about = added + ("You are connected with it." if in_use else "It opens your account.")
        remove = partial(self._accounts.remove_key, self.visitor.person, key)
        body = [key.label, "", "It will no longer open your account, and its connections end."]

        def offer() -> None:
            self._accounts.check_removable(self.visitor.person, key)
            self.app.push_screen(confirm("Remove this key?", "Yes, remove it", remove, body))

        return Item([key.label, note], offer, about=About(key.id, "remove", about))

    def _usage_rows(self) -> list[Item]:
        usage, limits = self.lobby.quotas.usage, self.lobby.limits

        def share(noun: str, used: int, most: int) -> Line:
            return [f"{noun:<11}", Span(f"{used} of {most}", "warn" if used >= most else "dim")]

        about = About("games", "make room", "At the limit you can start no more, until you delete some.")
        return [
            Item(share("Games", usage.games(self.owner), limits.kept_games), self._offer_room, about=about),
            Item(share("Campaigns", usage.campaigns(self.owner), limits.kept_campaigns)),
            Item(share("Leagues", usage.leagues(self.owner), limits.kept_leagues)),
        ]

    def _offer_room(self) -> None:
        quotas = self.lobby.quotas
        if not (spare := len(quotas.usage.spare_games(self.owner, _DELETED_AT_ONCE))):
            raise BadRequest(f"You have no finished game that can be deleted. {_WHAT_STAYS}")
        question = f"Delete your {counted(spare, 'oldest game')} against bots?"
        body = [f"They leave History and your record for good. {_WHAT_STAYS}"]
        delete = partial(quotas.delete_spare_games, self.owner, spare)
        self.app.push_screen(confirm(question, "Yes, delete", delete, body))

    def _show_code(self) -> Page:
        code = self._accounts.link_code(self.visitor.person).code
        life = duration(self.lobby.limits.link_seconds)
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
        name = self._accounts.name_of(self._accounts.giver_of(typed, self.visitor.address))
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
        person = self.visitor.person
        if fold(typed) != fold(person.name):
            raise BadRequest(f'Nothing was deleted. Your nickname is "{person.name}".')
        self._accounts.delete(person.owner, "Your account has been deleted.")
        # They chose to go, so the exit status is not that of one who was sent away.
        self.app.exit()
