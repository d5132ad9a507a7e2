from contextlib import AsyncExitStack

import pytest

from tests.tui.ssh.visiting import Door, closing_links
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.workers import Pool
from turfwar_tui.ssh.server import Server


@pytest.fixture(scope="session")
def pool():
    """One worker process for all the tests, because starting it is the dearest part of most."""
    shared = Pool(1)
    yield shared
    shared.close()


@pytest.fixture
async def serve(tmp_path, pool):
    """Starts a server in this process. No test may leave a crash in its log unless it takes it out."""
    folder = tmp_path / "server"
    async with AsyncExitStack() as stack:

        async def start(keys=None, display=None, clock=None, hosts=("127.0.0.1",), **limits):
            server = Server(folder, Limits(**{"keys_per_second": 100_000} | limits), display, keys, clock)
            workers = server.lobby.workers
            workers.moves = workers.searches = workers.errands = pool
            workers.close = lambda: None
            door = Door(folder, await server.listen(hosts, 0))
            door.server, door.live_tables = server, server.lobby.live_tables
            stack.push_async_callback(server.close)
            return await stack.enter_async_context(closing_links(door))

        yield start
    assert not (folder / "crash.log").exists(), (folder / "crash.log").read_text()


@pytest.fixture
async def door(serve):
    return await serve()
