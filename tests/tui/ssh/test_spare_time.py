import asyncio
import socket

from turfwar_tui.ssh.spare_time import SpareTime


async def test_a_key_that_comes_during_one_job_is_answered_before_the_next():
    ours, theirs = socket.socketpair()
    reader, writer = await asyncio.open_connection(sock=ours)
    order, done, spare = [], asyncio.Event(), SpareTime()

    async def answer():
        order.append(await reader.read(3))

    answering = asyncio.create_task(answer())
    await asyncio.sleep(0)
    spare.add(lambda: (order.append("first"), theirs.send(b"key")))
    spare.add(lambda: order.append("second"))
    spare.add(done.set)
    await done.wait()
    await answering
    writer.close()
    theirs.close()
    assert order == ["first", b"key", "second"]
