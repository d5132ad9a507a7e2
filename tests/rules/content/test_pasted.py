"""Lists as people paste them. `noticed` maps each line that has a notice to some of its words."""

import pytest
from msgspec.structs import replace

from tests.rules.content.samples import CARDS, MEAN, WILD, price, put, read
from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.gangs.reading import read_gang
from turfwar_rules.mean.gang import Member

TREV, FRESH, RUDE, VAN = (price(name) for name in ("Big Trev", "Fresh Cuts", "Rude Boys", "Runaway Van"))
BOSS, CHIEF, PUNK = (price(name) for name in ("Boss", "Warchief", "Punk"))
LADS = TREV + 2 * FRESH
UNNAMED = "Unnamed gang"


def check_notices(reading, noticed):
    assert [notice.line for notice in reading.notices] == list(noticed)
    for notice in reading.notices:
        assert noticed[notice.line] in notice.message


def figures(gang):
    return "; ".join(" ".join((each.name, each.rank, each.weapon, *each.traits)) for each in gang.figures)


@pytest.mark.parametrize(
    ("text", "name", "noticed"),
    [
        (f"Unit;Copies;Cost (pts)\nBig Trev (leader);1;{TREV}\nFresh Cuts;2;{2 * FRESH},00", UNNAMED, {}),
        (f"Lads,,\n,,\nQty,Name,Leader\n1,Big Trev,yes\n2,Fresh Cuts,\nTotal,,{LADS}", "Lads", {}),
        (f"Lads\n1\tBig Trev\tLeader\t{TREV}\n2\tFresh Cuts\t\t{2 * FRESH}", "Lads", {}),
        (f'"Big Trev (L)","1","{TREV}"\n"Fresh Cuts","2","{2 * FRESH}"', UNNAMED, {}),
        ("Card       Qty  Role\nBig Trev   1    Leader\nFresh Cuts  2   Troops", UNNAMED, {}),
        (
            "Name\tFaction\tCount\tPainted\nBig Trev *\tSkinheads\t1\tyes\n"
            "Fresh Cuts\tSkinheads\t2\tno\nRat\t\t0",
            UNNAMED,
            {1: '"Painted"', 4: "quantity is 0"},
        ),
        (
            f"++ Lads (Wild in the Streets - Skinheads) [{LADS}pts] ++\n+ Personalities [{TREV}pts] +\n"
            f"Big Trev [{TREV}pts]: Warlord\n+ Characters [{2 * FRESH}pts] +\nFresh Cuts\nFresh Cuts\n"
            f"++ Total: [{LADS}pts] ++\nCreated with Roster Thing",
            "Lads",
            {8: "Skipped"},
        ),
        (
            f"Wild in the Streets - Skinheads - Lads - [{LADS} pts]\n# ++ Roster ++ [{LADS} pts]\n"
            f"## Leader\nBig Trev\n## Characters\n2x Fresh Cuts [{FRESH} pts each]",
            "Lads",
            {},
        ),
        (
            f"Lads ({LADS} Points)\nWild in the Streets\nSkinheads\nStreet War (100 Points)\nCHARACTERS\n"
            f"Big Trev\n  • Leader\nFresh Cuts ({FRESH} Points)\n  • 3x Fresh Cut\nFresh Cuts\n  • Move 3",
            "Lads",
            {3: "above the first heading", 4: "above", 9: "figures of the card on line 8", 11: "remark"},
        ),
        (
            "[size=150][b]Lads[/b][/size]\n[list]\n"
            "[*][color=red]Big Trev[/color] - Leader\n[*]Fresh Cuts x2\n[/list]",
            "Lads",
            {},
        ),
        ("<ul><li><b>Big Trev</b> (leader)</li>\n<li>Fresh Cuts &amp; Fresh Cuts</li></ul>", UNNAMED, {}),
        (
            "ann\nYesterday at 9:14 PM\nhere's my list:\nLads\n"
            "👑 Big Trev\n👊 2x Fresh Cuts\nshould I add Maggie?",
            "Lads",
            {1: '"ann"', 2: "Yesterday", 3: "my list", 7: "Maggie"},
        ),
        ("[21:14] <ann> Lads\n[21:15] <ann> Big Trev as leader and two Fresh Cuts", "Lads", {1: "<ann>"}),
        ("ann: Lads\nann: Leader: Big Trev\nann: 2 Fresh Cuts", "Lads", {1: "ann:"}),
        ("I'm running Big Trev (leader), Fresh Cuts + Fresh Cuts.", UNNAMED, {}),
        ("Lads: Big Trev (leader), 2x Fresh Cuts", "Lads", {1: "gang's name"}),
        ("Lads\nLeader = Big Trev\nFresh Cuts (2)", "Lads", {3: "read as a count"}),
        ("Lads\n### Skinheads\nBig Trev, leader\n2x Fresh Cuts", "Lads", {2: "adds no card"}),
        (f"Lads\nSkinheads\nLeader: Big Trev\n2x Fresh Cuts\nTotal {LADS}", "Lads", {2: "the faction"}),
        ("Lads\n1 Fresh Cuts\n2 Big Trev (L)\n3 Fresh Cuts", "Lads", {2: "numbering"}),
        ("Lads\nBig Trev // proxied\n2x Fresh Cuts\nLeader: Big Trev", "Lads", {2: "proxied", 4: "line 2"}),
        (f"Lads\nBig Trev* .... {TREV}\nFresh Cuts 2 {2 * FRESH}\n-----\n{LADS}", "Lads", {}),
        (
            "Lads\nDetails,Values\nCard,Qty\nBig Trev (L),\uff11\nFresh Cuts,\uff12",
            "Lads",
            {2: "title the columns"},
        ),
        ("Gang,Card,Qty\nLads,Big Trev (L),1\nLads,Fresh Cuts,2", "Lads", {}),
        ("Lads\nBig Trev leads\n2 units of Fresh Cuts\nCheers,\nSam", "Lads", {4: "Cheers", 5: "Sam"}),
        ("The Goths\nFaction: Skinheads\nLeader: Big Trev\n2x Fresh Cuts", "The Goths", {2: "Faction"}),
        ("Rat & Sons\nLeader: Big Trev\n2x Fresh Cuts", "Rat & Sons", {}),
        ("Lads\nLeader: Big Trev\nFresh Cuts (6 models)", "Lads", {}),
        ("Rats\nLeader: Big Trev\n2x Fresh Cuts\nhttps://example.org/1", "Rats", {4: "Skipped"}),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_wild_list_in_any_style(text, name, noticed):
    reading = read(text)
    gang = reading.gang
    assert (gang.name, gang.points, gang.leader, gang.events) == (name, 100, "Big Trev", ())
    assert sorted(gang.cards) == ["Big Trev", "Fresh Cuts", "Fresh Cuts"]
    check_notices(reading, noticed)


NUMBERED = "Boss 1 boss blade; Punk 2 punk club; Punk 3 punk club"
NAMED = "Vera boss blade; Moth punk club; Jinx punk club"
MIXED = "Boss 1 boss blade; Punk 2 punk club; Punk 3 punk club; Punk 4 punk chain"


@pytest.mark.parametrize(
    ("text", "expected", "noticed"),
    [
        ("a boss w/ blade\n2 Punks armed with clubs", NUMBERED, {}),
        ("Boss with blade. Two punks with clubs.", NUMBERED, {}),
        ("Boss with blade 2 punks with clubs", NUMBERED, {}),
        ("1;Boss;Blade\n2;Punk;Club", NUMBERED, {}),
        (f"Boss|Blade|1|{BOSS}\nPunk|Club|2|{2 * PUNK}", NUMBERED, {}),
        ("Quantity,Weapon,Rank\n1,Blade,Boss\n2,Club,Punk", NUMBERED, {}),
        ("Name\tQty\nBoss with blade\t1\nPunk with club\t2", NUMBERED, {}),
        ("Boss x1 Blade\npunk x2 w club", NUMBERED, {}),
        ("Rank\tNumber\tWeapon\nBoss\t1\tBlade\nPunk\t2\tClub", NUMBERED, {}),
        ("Boss, blade\n[s]Wimp, fists[/s]\n2 Punks, clubs\n37 points left", NUMBERED, {3: "Wimp", 5: "left"}),
        ("Boss, blade\nPunks x2, clubs", NUMBERED, {}),
        (
            "#,Name,Rank,Weapon\n1,Vera,Boss,Blade\n2,Moth,Punk,Club\n3,Jinx,Punk,Club",
            NAMED,
            {2: "number the rows"},
        ),
        (
            "1,Vera,Boss,Blade\n2,Moth,Punk,Club\n3,Jinx,Punk,Club",
            NAMED,
            {3: "not read as a count", 4: "not"},
        ),
        ("[u]Vera[/u]: boss, blade; [i]Moth[/i]: punk, club; Jinx (punk, club)", NAMED, {}),
        ("Vera, boss, blade, Moth, punk, club, Jinx, punk, club", NAMED, {}),
        ("Boss: Vera, blade\nPunks: Moth and Jinx, clubs", NAMED, {}),
        ("Vera is the boss with a blade\nMoth, Jinx: punks, clubs\nthanks!", NAMED, {4: "talk"}),
        ("Boss: Vera (blade)\nPunks: Moth (club), Jinx (club)", NAMED, {}),
        ("Leader: Vera, blade\nPunks with clubs:\n- Moth\n- Jinx", NAMED, {2: "as the Boss"}),
        ("## Boss\nVera: boss, blade\nPunks (2)\n  Moth - club\n  Jinx - club", NAMED, {}),
        ("Vera\n  Boss\n  Blade\nName: Moth\nRank: Punk\nWeapon: Club\nJinx - Punk\n  * 1x Club", NAMED, {}),
        (
            f"Boss ({BOSS} Points)\n  • Warlord\n  • 1x Blade\n"
            f"3x Punk ({3 * PUNK} Points)\n  • 2x Club\n  • 1x Chain",
            MIXED,
            {},
        ),
        ("Boss: blade\n3 Punks: club, club, chain", MIXED, {}),
        ("Boss: blade\n4 Punks (2 clubs, 1 chain)", MIXED, {3: "says 4"}),
        (
            "Vera: boss\n2 Wimps",
            "Vera boss fists; Wimp 2 wimp fists; Wimp 3 wimp fists",
            {2: "fists", 3: "fists"},
        ),
        ("Punk 7 - club\nBoss Hogg - war chief - blade", "Punk 7 punk club; Boss Hogg warchief blade", {}),
        ("Punks: Moth, Blade, clubs", "Moth punk club; Blade punk club", {}),
        ("Salt & Pepper (boss, club)", "Salt & Pepper boss club", {2: "one figure"}),
        ("Free (boss, club)\nPunk Pete: blade, wimp", "Free boss club; Punk Pete wimp blade", {}),
        ("3 Fingers: boss, club\nPlayer: punk, club", "3 Fingers boss club; Player punk club", {}),
        ("Vera (boss, blade) + Bruiser + Old Hand", "Vera boss blade bruiser old hand", {}),
        ("Bruiser the boss with a club\n  - 1x Sprinter", "Bruiser boss club sprinter", {}),
        ('Name,Rank,Weapon,Traits\nVera,Boss,Club,"Limp, Pitcher"', "Vera boss club limp pitcher", {}),
        ("Name\tRank\tWeapon\n**Vera**\t**Boss**\tClub", "Vera boss club", {}),
        ("Vera: boss, blade (painted)\nis the boss too dear?", "Vera boss blade", {2: "painted", 3: "talk"}),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_mean_list_in_any_style(text, expected, noticed):
    reading = read("Chain Gang\n" + text)
    assert (reading.gang.name, figures(reading.gang)) == ("Chain Gang", expected)
    check_notices(reading, noticed)


def test_each_unknown_weapon_gets_its_own_line_and_the_known_ones():
    reading = read("Vera: boss, axe\nMoth (punk, tyre iron)\nJinx the punk with an axe\nNed - Wimp\n  - Bat")
    problems = [problem.message for problem in reading.verdict(CARDS("mean")).problems]
    assert [message.split('"')[:2] for message in problems] == [
        [f"line {line}: {name}: there is no weapon named ", weapon]
        for line, name, weapon in (
            (1, "Vera", "axe"),
            (2, "Moth", "tyre iron"),
            (3, "Jinx", "axe"),
            (5, "Ned", "Bat"),
        )
    ]
    assert all("club, blade, chain, fists" in message for message in problems)


@pytest.mark.parametrize("first", ["3x Rude Boyz", "Rude Boyz", "2 Rude Boyz", "Rude Boyz (18)"])
def test_a_misspelt_first_card_is_no_title(first):
    reading = read(f"{first}\nLeader: Don")
    assert reading.gang.name == UNNAMED
    problem = reading.verdict(CARDS("wild")).problems[0]
    assert problem.message == 'line 1: There is no card named "Rude Boyz". Did you mean "Rude Boys"?'


@pytest.mark.parametrize(
    ("lines", "cards", "noticed"),
    [
        (f"4 x Rude Boys\nTotal: {TREV + 2 * RUDE}", 2, {3: "4 figures, or 2 cards, which fits"}),
        (f"4 x Rude Boys\nTotal: {TREV + 2 * RUDE + 1}", 2, {3: "4 figures", 4: "but it costs"}),
        (f"4 x Rude Boys\nTotal: {TREV + 4 * RUDE}", 4, {}),
        (f"4 x Rude Boys ({2 * RUDE})", 2, {3: "4 figures"}),
        (f"4 x Rude Boys ({4 * RUDE})", 4, {}),
        ("4 x Rude Boys", 4, {3: 'For 4 figures, write "2x Rude Boys"'}),
        ("Rude Boys (2)", 1, {3: "2 figures, or 1 card"}),
        ("3x Rude Boys", 3, {}),
    ],
)
def test_a_count_that_may_be_of_figures_says_how_it_was_read(lines, cards, noticed):
    reading = read(f"Lads\nLeader: Big Trev\n{lines}")
    assert reading.gang.cards.count("Rude Boys") == cards
    check_notices(reading, noticed)


BIG = BOSS + CHIEF + 4 * PUNK


@pytest.mark.parametrize(
    ("head", "foot", "limit", "noticed"),
    [
        (f"Crew ({BIG} Points)", "", 100, {1: "the list's total"}),
        (f"Crew - {BIG - 1}pts", "", 100, {1: f"costs {BIG - 1} points, but it costs {BIG}"}),
        (f"Crew [{BIG}/120 pts]", "", 120, {}),
        ("Crew (150 points)", "", 150, {1: "read as the limit"}),
        ("Crew\n150 points", f"{BIG} points", 150, {}),
        (f"Crew\nMean Streets, {BIG} points", "", BIG, {}),
        (f"Crew ({BIG} points)", "Limit: 200", 200, {}),
        ("Crew\nMean Streets, 99 of 150 points", "", 150, {2: "costs 99 points"}),
        ("Crew", "Total: 99", 100, {5: "costs 99 points"}),
    ],
)
def test_a_total_is_checked_and_is_not_the_limit(head, foot, limit, noticed):
    reading = read(f"{head}\nBoss, club\nWarchief, club\n4x Punk, club\n{foot}")
    assert (reading.gang.name, reading.gang.points) == ("Crew", limit)
    check_notices(reading, noticed)


def test_every_stated_cost_is_checked():
    text = "Lads\nPersonalities [3 pts]\nLeader: Big Trev (31)\n"
    text += f"Events [{VAN} pts]\nBin Lid (free)\nRunaway Van (free)"
    wrong = {2: f"3 points, but the cost is {TREV}", 3: f"31 points, but the cost is {TREV}", 6: f"is {VAN}"}
    check_notices(read(text), wrong)


ODD = (Member("[a] | *b* & <c>", "punk", "club", ("old hand", "sprinter")),) * 2


@pytest.mark.parametrize(
    "gang",
    [
        WILD,
        MEAN,
        replace(MEAN, name="#1 *Crew* & <Co>", points=200, figures=MEAN.figures + ODD),
        replace(WILD, cards=(*WILD.cards, "Rude Boys", "Rude Boys"), events=("Bin Lid",) * 9, points=300),
    ],
)
def test_a_markdown_export_reads_back_without_a_notice(gang):
    reading = read(export(gang, "markdown", CARDS))
    assert (reading.gang, reading.notices) == (gang, ())


@pytest.mark.parametrize("form", ["markdown", "text"])
@pytest.mark.parametrize(
    "gang",
    [
        replace(WILD, cards=(*WILD.cards, "Zorg"), events=()),
        replace(MEAN, figures=(Member("Ace", "bos", "axe"),)),
    ],
)
def test_an_illegal_export_reads_back_and_is_judged_afresh(gang, form):
    reading = read(export(gang, form, CARDS))
    assert reading.gang == gang
    assert {notice.message.rpartition(": ")[2] for notice in reading.notices} == {
        "the list is judged afresh."
    }


def test_a_pack_card_whose_name_looks_like_markup_or_a_count_is_still_itself(library):
    names = ("Salt & Vinegar", "Dave (Live)", "2x4", "- Dash", "Room 101")
    stats = "kind='character',faction='goth',cost=9,move=4,fight=1,throw=1,dodge=1,wounds=1"
    put(
        library,
        "packs/p.toml",
        "wild.cards = [" + ",".join(f"{{name='{name}',{stats}}}" for name in names) + "]",
    )
    text = "Odd\nSalt & Vinegar x2, Dave (Live) (9)\n2x4\n- Dash\n2 Room 101"
    reading = read_gang(text.encode(), "", library.cards)
    assert (reading.gang.cards, reading.notices) == ((names[0], *names, names[-1]), ())
