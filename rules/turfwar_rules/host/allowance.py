"""Rate limits."""

from collections import OrderedDict

from turfwar_rules.host.clock import Clock

_REMEMBERED = 10_000


class Allowance:
    """A token bucket that may be overdrawn: it holds up to `burst`, and gains `rate` a second."""

    def __init__(self, clock: Clock, rate: float, burst: float) -> None:
        self._clock = clock
        self._rate = rate
        self._burst = self._held = burst
        self._at = clock.monotonic()

    def spend(self, amount: float = 1) -> None:
        now = self._clock.monotonic()
        self._held = min(self._burst, self._held + (now - self._at) * self._rate) - amount
        self._at = now

    def wait(self, amount: float = 1) -> float:
        """The seconds until it holds so much."""
        self.spend(0)
        return max(0.0, (amount - self._held) / self._rate)


class Allowances:
    """An allowance for each player or address, of which only the latest are remembered."""

    def __init__(self, clock: Clock, per_minute: float, burst: float) -> None:
        self._terms = clock, per_minute / 60, burst
        self._known: OrderedDict[str, Allowance] = OrderedDict()

    def of(self, who: str) -> Allowance:
        allowance = self._known.setdefault(who, Allowance(*self._terms))
        self._known.move_to_end(who)
        if len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
        return allowance
