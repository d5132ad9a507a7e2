"""The SSH server under load, on loopback, against a bare Textual app that is served the same way.

The connections are shared evenly among the three games, each past its set-up, at 80x24 in 256 colours and at
the normal pace, with a live clock: four in five against each other, and the rest against `normal` bots. Each
presses two keys a second. A player who is asked something looks about, picks a target and confirms; the
others move their cursors.
"""

import asyncio
import re
import subprocess
import sys
import warnings
from collections import deque
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import cycle, product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import psutil

from benchmarks.ratio import Figure, report
from turfwar_rules import bots, catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.host.clock import SystemClock
from turfwar_rules.host.codes import CodeAttempts
from turfwar_rules.host.members import Members
from turfwar_rules.host.names import name_players
from turfwar_rules.storage.server import ServerStore, Terms
from turfwar_rules.storage.terms import UNTIMED, Timing, live_clock
from turfwar_rules.table.table import Table

with warnings.catch_warnings(action="ignore"):
    import asyncssh

CROWD = 80
STEPS = (10, 20, 30, 40, 50, 60, CROWD, 100)
IDLERS = 50
MOST = 10
"""Times the bare app's median, which the 95th percentile may be."""
KEY_SECONDS = 0.5

_MARK = re.compile(rb"\0(\d+) (\d)\0")
_LEFT, _RIGHT = b"\x1b[D", b"\x1b[C"
_MOVE = (_LEFT, b"\t", b"\r")
_DECIDING = {"wild": _MOVE, "mean": _MOVE, "streetwar": (*_MOVE * 3, b"c", b"\r", b" ")}
"""In Streetwar: three cards, a combo if there is one, and the end of the turn."""
_LONG = {"wild": {"turns": 20}, "mean": {"turns": 20}, "streetwar": {"target": 1000}}
_TABLES = (["human", "human"], ["human", "human"], ["human", "normal"])


class Player(NamedTuple):
    key: asyncssh.SSHKey
    game: str


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self, game: str) -> None:
        self._deciding = cycle(_DECIDING[game])
        self.seated = asyncio.Event()
        self.delays: list[float] = []
        self._unpainted: deque[tuple[int, float]] = deque()
        self._keys = self._received = 0
        self._asked = False

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel = chan

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        now = perf_counter()
        self._received += len(data)
        if b"menu" in data:
            self.seated.set()
        for keys, asked in _MARK.findall(data):
            self._asked = asked == b"1"
            while self._unpainted and self._unpainted[0][0] <= int(keys):
                self.delays.append(now - self._unpainted.popleft()[1])

    async def cost_of(self, key: bytes) -> int:
        """In bytes."""
        self._keys, self._received = self._keys + 1, 0
        self._unpainted.append((self._keys, perf_counter()))
        self.channel.write(key)
        while self._unpainted:
            await asyncio.sleep(0.02)
        return self._received

    async def play(self, seconds: float, rng: Random) -> None:
        looking = cycle((_LEFT, _RIGHT))
        end = perf_counter() + seconds
        await asyncio.sleep(rng.uniform(0, KEY_SECONDS))
        while perf_counter() < end:
            self._keys += 1
            self._unpainted.append((self._keys, perf_counter()))
            self.channel.write(next(self._deciding if self._asked else looking))
            await asyncio.sleep(KEY_SECONDS * rng.uniform(0.8, 1.2))
        # A key that has still not been painted counts for all the time that it has waited.
        self.delays += [perf_counter() - sent for _, sent in self._unpainted]
        self._unpainted.clear()


class Served:
    def __init__(self, process: psutil.Popen, players: Sequence[Player]) -> None:
        self.process = process
        self.port = int(process.stdout.readline())
        self.players = players
        self.clients: list[Client] = []

    @property
    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)

    @property
    def own_seconds(self) -> float:
        """Of CPU, without the bots' processes."""
        return float(sum(self.process.cpu_times()[:2]))

    @property
    def busy_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in (self.process, *self.process.children()))

    async def connect(self, player: Player) -> Client:
        link = await asyncssh.connect(
            "127.0.0.1", self.port, username="player", client_keys=[player.key], known_hosts=None,
            config=None, agent_path=None, gss_host=None, x509_trusted_certs=None,
        )  # fmt: skip
        session = partial(Client, player.game)
        _, client = await link.create_session(session, term_type="xterm", term_size=(80, 24), encoding=None)
        await asyncio.wait_for(client.seated.wait(), 60)
        return client

    async def admit(self, connections: int) -> None:
        self.clients += [await self.connect(one) for one in self.players[len(self.clients) : connections]]

    async def load(self, connections: int, seconds: float) -> list[float]:
        """The seconds from each key to its paint."""
        await self.admit(connections)
        for client in self.clients:
            client.delays.clear()
        await asyncio.gather(*(client.play(seconds, Random(n)) for n, client in enumerate(self.clients)))
        return [delay for client in self.clients for delay in client.delays]


def _seat_players(folder: Path, count: int, timing: Timing) -> list[Player]:
    """Each will be put straight into their game, as after a drop."""
    players: list[Player] = []
    with closing(ServerStore(folder)) as store:
        members = Members(store, CodeAttempts(SystemClock(), 1), list)
        for seed, (kinds, game_id) in enumerate(cycle(product(_TABLES, _LONG))):
            if len(players) >= count:
                break
            game = catalog.load(game_id)
            table = Table.open(game, make_setup(game, 2, options=_LONG[game_id]), name_players(kinds), seed)
            while (update := table.seat(table.pending.seat).update()).standing.round == 0:
                table.submit(update.pending.seat, bots.think(game.id, "easy", update.view, seed), update.seq)
            fresh = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(kinds.count("human"))]
            owners = [members.key_holder(key.public_data, "player").owner for key in fresh]
            store.adopt(table, [*owners, ""][:2])
            store.keep_terms(table.journal.id, Terms(str(seed), public=True, hints=False, timing=timing))
            for owner in owners:
                store.sit(owner, table.journal.id)
            players += [Player(key, game_id) for key in fresh]
    return players


@asynccontextmanager
async def _serving(app: str, count: int, timing: Timing = UNTIMED) -> AsyncIterator[Served]:
    with TemporaryDirectory() as folder:
        players = _seat_players(Path(folder), count, timing)
        command = [sys.executable, "-Wignore", "-m", "benchmarks.ssh_server", folder, app]
        with psutil.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                yield Served(process, players)
            finally:
                process.terminate()
                await asyncio.to_thread(process.wait)
        if crashes := list(Path(folder).glob("crash.log")):
            raise SystemExit(crashes[0].read_text(encoding="utf-8"))


async def _under_load() -> list[Figure]:
    async with _serving("bare", STEPS[0]) as bare:
        floor = median(await bare.load(STEPS[0], 10))
    figures, ratios = [], {}
    async with _serving("turfwar", STEPS[-1], live_clock(20, 10)) as served:
        # The first games import the screens and start the bots' processes.
        await served.load(STEPS[0], 8)
        warm = served.megabytes
        for connections in STEPS[1:]:
            await served.admit(connections)
            before = served.own_seconds
            delays = await served.load(connections, 20 if connections == CROWD else 8)
            slow = quantiles(delays, n=20)[-1]
            ratios[connections] = slow / floor
            if connections == CROWD:
                cost = (served.own_seconds - before) / len(delays)
                detail = (
                    f"{slow * 1000:.1f} against {floor * 1000:.1f} ms; median {median(delays) * 1000:.1f}, "
                    f"worst {max(delays) * 1000:.0f}; {cost * 1000:.1f} ms of CPU a key"
                )
                figures += [
                    Figure(
                        f"ssh: {CROWD} playing, 95th percentile / bare app",
                        slow / floor,
                        "x",
                        most=MOST,
                        detail=detail,
                    ),
                    Figure(
                        "ssh: memory a connection",
                        (served.megabytes - warm) / (CROWD - STEPS[0]),
                        "MB",
                        most=5,
                    ),
                ]
            if connections >= CROWD and slow / floor > MOST:
                break
    held = max((step for step in ratios if all(ratios[s] <= MOST for s in ratios if s <= step)), default=0)
    detail = ", ".join(f"{ratio:.1f}x at {step}" for step, ratio in ratios.items())
    return [*figures, Figure("ssh: connections before it degrades", held, "", CROWD, detail=detail)]


async def _at_rest() -> Figure:
    async with _serving("turfwar", IDLERS) as served:
        await served.load(IDLERS, 0)
        # Long enough for the bots to finish their turns, and for those to be played out.
        await asyncio.sleep(12)
        before = served.busy_seconds
        await asyncio.sleep(10)
        share = (served.busy_seconds - before) / 10
    return Figure(f"ssh: {IDLERS} idle at untimed tables, share of a core", share * 100, "%", most=0.5)


async def _scrolling() -> list[Figure]:
    """Both players of each skirmish take the cursor round the edge of the map, and across it."""
    lap = [key for key in (_LEFT, b"\x1b[A", _RIGHT, b"\x1b[B", _LEFT) for _ in range(30)]
    sent: dict[str, list[int]] = {"wild": [], "mean": []}
    async with _serving("turfwar", 4) as served:
        await served.load(4, 0)
        await asyncio.sleep(2)
        for player, client in zip(served.players, served.clients, strict=False):
            sent[player.game] += [await client.cost_of(key) for key in lap]
    return [
        Figure(f"ssh: {game}, most sent for a cursor key", max(sizes) / 1000, "KB", most=4)
        for game, sizes in sent.items()
    ]


async def _coming_and_going() -> Figure:
    sizes = []
    async with _serving("turfwar", 2) as served:
        for _ in range(450):
            client = await served.connect(served.players[0])
            client.channel.get_connection().abort()
            sizes.append(served.megabytes)
    # The first 150 fill the caches. The collector runs in waves, so peaks are compared.
    early, late = max(sizes[:150]), max(sizes[-150:])
    detail = f"{early:.1f} MB, then {late:.1f} MB"
    return Figure("ssh: growth over 300 connects and drops", late - early, "MB", most=5, detail=detail)


def measure() -> Iterator[Figure]:
    yield from asyncio.run(_under_load())
    yield from asyncio.run(_scrolling())
    yield asyncio.run(_at_rest())
    yield asyncio.run(_coming_and_going())


if __name__ == "__main__":
    sys.exit(not report(measure()))
