"""The codes that people read out to each other: a table's, a guest's, and one that links a key."""

import re
import secrets
from collections.abc import Callable
from math import ceil
from typing import TypeVar

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.limits import duration

T = TypeVar("T")

# Without the characters that are mistaken for each other.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_GUEST_CODE = re.compile(r"guest-(\w+-.*|\w{10,})|(?=.*\d)\w{4}-\w{4}-\w{4}", re.IGNORECASE)


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _bare(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.casefold()))


def new_table_code() -> str:
    return _random(5).upper()


def table_code(typed: str) -> str:
    return _bare(typed).upper()


def new_guest_code() -> str:
    return guest_code(_random(12))


def guest_code(typed: str) -> str:
    """As it is shown, however it was typed."""
    return "-".join(["guest", *re.findall(".{1,4}", _bare(typed).removeprefix("guest"))])


def new_link_code() -> str:
    return link_code(_random(10))


def link_code(typed: str) -> str:
    """As it is shown, however it was typed."""
    return "-".join(re.findall(".{1,5}", _bare(typed).upper()))


def means_a_guest_code(user_name: str) -> bool:
    """Generous, so that a mistyped code does not become a nickname that everyone sees."""
    return _GUEST_CODE.fullmatch(user_name) is not None


class CodeAttempts:
    """Counts wrong codes by address, since a new identity costs nothing."""

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._wrong = Allowances(clock, per_minute, per_minute)

    def attempt(self, address: str, look_up: Callable[[], T | None], unknown: str) -> T:
        allowance = self._wrong.of(address)
        if wait := allowance.wait():
            raise BadRequest(f"Too many wrong codes. Try again in {duration(ceil(wait))}.")
        found = look_up()
        if found is None:
            allowance.spend()
            raise BadRequest(unknown)
        return found
