"""How much the server gives any one visitor. docs/hosting.md lists every limit."""

from collections.abc import Mapping

from msgspec import Struct, structs

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.text import counted

_LARGEST = 1_000_000


class Limits(Struct, frozen=True):
    connections: int = 100
    per_address: int = 10
    per_loopback: int = 64
    """Higher, because everyone who comes through a tunnel has this machine's own address."""
    login_seconds: float = 30
    idle_seconds: float = 3600
    keepalive_seconds: float = 15
    grace_seconds: float = 120
    keys_per_second: int = 60
    chat_length: int = 200
    chats_per_minute: int = 20
    columns: int = 320
    rows: int = 100
    tables: int = 30
    games_per_day: int = 200
    kept_games: int = 5000
    campaigns: int = 3
    campaigns_per_day: int = 10
    kept_campaigns: int = 100
    leagues: int = 3
    leagues_per_day: int = 10
    kept_leagues: int = 500
    league_places: int = 32
    offers: int = 5
    offer_days: int = 14
    challenges: int = 20
    news: int = 50
    posts: int = 3
    board: int = 30
    post_days: int = 30
    undos: int = 1000
    gangs: int = 50
    gang_kilobytes: int = 16
    members: int = 10_000
    megabytes: int = 10_000
    newcomers_per_hour: int = 30
    keys: int = 10
    mutes: int = 200
    link_seconds: float = 600
    codes_per_minute: int = 5
    bot_seconds_per_minute: float = 30
    bot_workers: int = 2


def read_limits(given: Mapping[str, str]) -> Limits:
    """The defaults, but for those given."""
    names, values = Limits.__struct_fields__, {}
    for key, text in given.items():
        name, text = key.strip().casefold().replace("-", "_"), text.strip()
        if name not in names:
            raise BadRequest(
                f'There is no limit "{key}". They are: {", ".join(names)}.{suggestion(name, names)}'
            )
        least = {"columns": 80, "rows": 24}.get(name, 1)
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= _LARGEST):
            raise BadRequest(
                f'The limit {name} must be a whole number from {least} to {_LARGEST}, not "{text}".'
            )
        values[name] = int(text)
    return structs.replace(Limits(), **values)


def duration(seconds: float) -> str:
    return counted(round(seconds / 60), "minute") if seconds >= 120 else counted(round(seconds), "second")
