"""What the server's host can ask for. Each request is a plain value, so that it can reach a running server.

To add one, subclass `_Request`, list it in `Request`, and give it a command in `turfwar_tui/cli/admin.py`.
"""

from abc import abstractmethod

from msgspec import Struct

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.text import counted, fold, tidy
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.notices import Told
from turfwar_rules.storage.accounts import Account, Credential

LONGEST_ANNOUNCEMENT = 400


def find_account(accounts: Accounts, given: str) -> Account:
    """By nickname, id or key fingerprint. Guests who are away may share a name with each other or anyone."""
    everyone, given = accounts.store.accounts(), tidy(given)
    keyed = accounts.store.owner_of_fingerprint(given)
    exact = [each for each in everyone if each.owner in (given, keyed)]
    named = [each for each in everyone if fold(each.name) == fold(given)]
    here = {visitor.person.owner for visitor in accounts.lobby.present}
    found = exact or [each for each in named if not each.guest or each.owner in here] or named
    if not found:
        hint = suggestion(given[:80], (each.name for each in everyone))
        raise BadRequest(f'Nobody here is called "{given[:80]}".{hint or " `admin players` lists everyone."}')
    if len(found) > 1:
        ids = "\n".join(f"  {each.owner}  ({counted(each.games, 'game')})" for each in found)
        raise BadRequest(f'{len(found)} guests are called "{given}". Give one of their ids:\n{ids}')
    return found[0]


class _Request(Struct, frozen=True, tag=True):
    @abstractmethod
    def carry_out(self, accounts: Accounts) -> str:
        """Returns what to tell the host."""


class Ban(_Request, frozen=True):
    who: str

    def carry_out(self, accounts: Accounts) -> str:
        account = find_account(accounts, self.who)
        accounts.ban(account.owner)
        return f'"{account.name}" {"was banned already" if account.banned else "is banned"}.'


class Unban(_Request, frozen=True):
    who: str

    def carry_out(self, accounts: Accounts) -> str:
        account = find_account(accounts, self.who)
        accounts.store.unban(account.owner)
        return f'"{account.name}" {"can play again" if account.banned else "was not banned"}.'


class Rename(_Request, frozen=True):
    who: str
    name: str

    def carry_out(self, accounts: Accounts) -> str:
        account = find_account(accounts, self.who)
        return f'"{account.name}" is now "{accounts.rename(account.owner, self.name)}".'


class Link(_Request, frozen=True):
    who: str
    public_key: bytes
    only: bool
    """Whether the account's other keys and codes stop working."""

    def carry_out(self, accounts: Accounts) -> str:
        account, key = find_account(accounts, self.who), Credential.of_key(self.public_key)
        if accounts.store.owner_of(key.id) == account.owner:
            accounts.store.note_fingerprint(key)
            news = [f'{key.label} was a key of "{account.name}" already.']
        else:
            news = accounts.link(account.owner, key)
        for other in accounts.store.credentials(account.owner):
            if self.only and other.id != key.id:
                accounts.revoke(account.owner, other)
                news.append(f"Removed: {other.label}.")
        return "\n".join(news)


class Remove(_Request, frozen=True):
    who: str

    def carry_out(self, accounts: Accounts) -> str:
        account = find_account(accounts, self.who)
        accounts.delete(account.owner, "The host has deleted your account.")
        return f'The account of "{account.name}" has been deleted.'


class Announce(_Request, frozen=True):
    text: str

    def carry_out(self, accounts: Accounts) -> str:
        lobby, text = accounts.lobby, tidy(self.text)
        if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
            raise BadRequest(f"An announcement has from 1 to {LONGEST_ANNOUNCEMENT} characters.")
        lobby.board.pin(text)
        # It is said too, since a key that is already on its way can close a dialog.
        said = f"From the host: {text}"
        lobby.chat.add(said)
        for place in dict.fromkeys(visitor.place for visitor in lobby.present if visitor.place):
            place.announce(said)
        for visitor in lobby.present:
            visitor.notify(Told("From the host", text))
        return f"Told {counted(len(lobby.present), 'connection')}, and put it on the noticeboard."


class ClearAnnouncements(_Request, frozen=True):
    def carry_out(self, accounts: Accounts) -> str:
        board = accounts.lobby.board
        posts = [post for post in board.posts() if post.by_the_host]
        for post in posts:
            board.take_down(post.owner, post.id)
        return f"Took down {counted(len(posts), 'announcement')}."


Request = Ban | Unban | Rename | Link | Remove | Announce | ClearAnnouncements
