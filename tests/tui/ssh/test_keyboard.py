"""A visitor's bytes are read as those of a local player are."""


async def test_reports_and_pastes_are_no_keys_and_a_line_feed_is_enter(door):
    ana = await door.visit("ana")
    ana.channel.write(
        b'\x1b[?1;2c\x1b[M \xa0"\x1bP>|kitty(0.3)\x1b\\' + b"Boss\tchain\r\nPunk\tclub\r\n" * 30
    )
    await ana.sees("Pasted text does nothing here.", "▸ Lobby")
    ana.press("\x1a")
    await ana.sees("ctrl+z does nothing here.")
    ana.press("\n")
    await ana.sees("Join with a code")
    ana.press("\x1b")
    await ana.loses("Join with a code")


async def test_keys_typed_ahead_all_arrive(door):
    ana = await door.visit("ana")
    ana.press("jk" * 100, "down", "up", "z")
    await ana.sees("z does nothing here.", "▸ Lobby")
