"""Accounts and their keys, as the commands print them."""

import time
from collections.abc import Sequence

from msgspec import Struct

from turfwar_rules.core.text import counted, printable
from turfwar_rules.storage.accounts import AccountStore
from turfwar_rules.storage.server import ServerStore


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def day(seconds: float | None, otherwise: str) -> str:
    return otherwise if seconds is None else timestamp(seconds)[:10]


class ListedAccount(Struct, frozen=True):
    name: str
    keys: list[str]
    id: str
    guest: bool
    banned: bool
    games: int
    last_login: str | None


def list_accounts(store: ServerStore) -> list[ListedAccount]:
    accounts, listed = AccountStore(store), []
    for account in accounts.accounts():
        credentials = accounts.credentials(account.owner)
        keys = [each.label for each in credentials if each.is_key]
        used = [timestamp(each.used) for each in credentials if each.used is not None]
        banned, last = account.banned is not None, max(used, default=None)
        listed.append(ListedAccount(account.name, keys, account.owner, not keys, banned, account.games, last))
    return listed


def accounts_text(accounts: Sequence[ListedAccount]) -> str:
    """Each account's name, and under it the keys, or for a guest the id."""
    lines = []
    for account in accounts:
        facts = [counted(account.games, "game")]
        if account.last_login:
            facts.append(f"last logged in {account.last_login[:10]}")
        if account.banned:
            facts.append("BANNED")
        lines.append(f'"{printable(account.name)}": {", ".join(facts)}')
        lines += [f"  {key}" for key in account.keys or [account.id]]
    return "\n".join(lines or ["Nobody has played here yet."]) + "\n"
