async def test_a_visitor_plays_a_campaign_of_their_own(door):
    ana = await door.visit("ana")
    await ana.choose("Campaign")
    await ana.sees("New campaign")
    ana.press("down", "down", "down", "left", "left", "enter")
    await ana.sees("Night 1 of 8")
    ana.press("enter")
    await ana.sees("The fights")
    ana.press("enter")
    await ana.sees("esc menu")
    (live,) = door.live_tables.values()
    live.table.concede(0)
    await ana.sees("enter the campaign")
    ana.press("enter")
    await ana.sees("Night 1 of 8")
    # The rival may have come for a block of hers.
    ana.press("r", "b")
    await ana.sees("After night 1")
    bo = await door.visit("bo")
    await bo.choose("Campaign")
    await bo.sees("Take the city, one night at a time", "Start")


async def test_two_members_share_a_city_with_secret_orders_and_meet_in_a_fight(door, monkeypatch):
    monkeypatch.setattr("turfwar_tui.campaign.new_campaign.secrets.randbelow", lambda limit: 7)
    ana, bo = await door.lobby("ana"), await door.lobby("bo")
    for member in (ana, bo):
        await member.choose("Shared campaigns")
        await member.sees("Open a campaign")
    ana.press("n", "down", "down", "down", "left", "left", "enter")
    await bo.sees("With ana", "1 of 2 seats taken")
    bo.press("down", "enter", "enter")
    await bo.sees("Night 1 of 8", "23 hours left")
    await ana.sees("night 1 of 8")
    ana.press("enter")
    await ana.sees("Your order")
    # Shift and Tab: the last target is one that she can raid.
    ana.press("\x1b[Z", "r")
    await ana.sees("Your order is in, and secret: Raid", "Waiting for bo")
    bo.press("w")
    await ana.sees("The fights")
    ana.press("enter")
    await ana.sees("The fight opens when")
    await bo.sees("Defend")
    bo.press("enter")
    for member in (ana, bo):
        await member.sees("esc menu", "Set-up")
    (live,) = door.live_tables.values()
    live.table.concede(1)
    for member in (ana, bo):
        await member.sees("enter the campaign")
        member.press("enter")
        await member.sees("After night 1", "Night 2 of 8")
    headlines = [[row[:50] for row in member.text.splitlines()[3:12]] for member in (ana, bo)]
    assert headlines[0] == headlines[1]
