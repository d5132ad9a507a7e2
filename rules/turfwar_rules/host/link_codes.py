"""The codes by which one person shows that two keys are theirs. A restart forgets them."""

from math import ceil
from typing import NamedTuple

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import counted
from turfwar_rules.host import codes
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.limits import Limits, duration

_UNKNOWN = "That link code is wrong, has been used or has expired. Ask for a new one with your other key."


class LinkCode(NamedTuple):
    code: str
    expires: float


class LinkCodes:
    """An account has one at a time."""

    def __init__(self, clock: Clock, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._asked = Allowances(clock, limits.codes_per_minute, limits.codes_per_minute)
        self._attempts = codes.CodeAttempts(clock, limits.codes_per_minute)
        self._issued: dict[str, tuple[str, float]] = {}
        """By code: the owner, and its end by the monotonic clock."""

    def issue(self, owner: str) -> LinkCode:
        allowance, life = self._asked.of(owner), self._limits.link_seconds
        if wait := allowance.wait():
            rate = counted(self._limits.codes_per_minute, "link code")
            raise BadRequest(f"You can have {rate} a minute. Try again in {duration(ceil(wait))}.")
        allowance.spend()
        self.cancel(owner)
        code = codes.new_link_code()
        self._issued[code] = owner, self._clock.monotonic() + life
        return LinkCode(code, self._clock.now() + life)

    def owner_of(self, typed: str, address: str) -> str:
        owner, end = self._issued.get(codes.link_code(typed), (None, 0.0))
        return self._attempts.attempt(
            address, lambda: owner if self._clock.monotonic() < end else None, _UNKNOWN
        )

    def cancel(self, owner: str) -> None:
        now = self._clock.monotonic()
        self._issued = {
            code: (whose, end) for code, (whose, end) in self._issued.items() if whose != owner and now < end
        }
