from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.rules.content.samples import CARDS, MEAN, V1, WILD, read, seeded
from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.gangs.lists import respelled
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import tidy
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.mean.gang import Member
from turfwar_rules.wild.gang import Gang as WildGang

HEAD = "Boot Party\nWild in the Streets, 100 points\n"
CLEAN = HEAD + "Leader: Don\nMaggie\n2x Skinheads\nDave\n"
PARTY = WildGang(name="Boot Party", leader="Don", cards=("Don", "Maggie", "Skinheads", "Skinheads", "Dave"))
MEAN_HEAD = "Rats\nMean Streets\n"

SYNTAX = [
    *("2x ", " x2", " (20)", "Leader: ", "Events", ":", ",", '"', "\\", "- ", "1. ", "# ", "```", "**"),
    *("Wild in the Streets", "Mean Streets", "100 points", "ILLEGAL: ", "Total: 5", "name = ", "Don", "boss"),
    *("chain", " ", "é", "東", "🔥", "x", "3", " (leader)", " (not in the list)", "[", "]", ".", "’", "“"),
    *("[b]", "21:14 ", "|", "Name", "Qty", "~~", "<a> ", "free", " with ", "Goths", "+", "?", ";", "|--|"),
]  # fmt: skip
scraps = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=3), min_size=1, max_size=4).map("".join)
names = scraps.map(lambda text: tidy(tidy(text)[:40]) or "x")
wild_names = st.sampled_from([card.name for card in CARDS("wild")]) | names
points = st.integers(1, 10_000)
wild_gangs = st.builds(
    WildGang,
    name=names,
    points=points,
    leader=st.sampled_from(["", "Don"]) | wild_names,
    cards=st.lists(st.just("Don") | wild_names, max_size=6).map(tuple),
    events=st.lists(wild_names, max_size=3).map(tuple),
)
traits = st.lists(st.just("old hand") | names, max_size=2).map(tuple)
members = st.builds(Member, names, st.sampled_from(["boss", "punk"]) | names, st.just("club") | names, traits)
mean_gangs = st.builds(MeanGang, name=names, points=points, figures=st.lists(members, max_size=4).map(tuple))


@seeded
@given(wild_gangs | mean_gangs)
def test_any_gang_reads_back_identical(gang):
    gang = respelled(gang, CARDS(gang.game))
    assert read(export(gang, "text", CARDS)).gang == gang
    assert read(export(gang, "toml", CARDS)).gang == gang


@seeded
@given(st.sampled_from(["", HEAD, MEAN_HEAD, 'game = "wild"\n']), st.lists(scraps, max_size=5))
def test_whatever_is_read_can_be_shared_and_the_rest_is_refused_cleanly(head, lines):
    with suppress(FileError):
        gang = read(head + "\n".join(lines)).gang
        assert read(export(gang, "text", CARDS)).gang == gang


@pytest.mark.parametrize("gang", [WILD, MEAN], ids=["wild", "mean"])
def test_the_text_form_is_plain(gang):
    assert export(gang, "text", CARDS) == (V1 / f"gang-{gang.game}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        *("2 x Skinheads", "Skinheads x2", "x2 skinheads", "2×SKINHEADS", "2 Skinheads", "2xSkinheads"),
        *("Skinheads (x2)", "  - 2x Skinheads (42)", "• 2X  Skinheads [21 pts]", "3. Skinheads x 2 - 42 pts"),
        *(
            "Skinheads (21) x2",
            "Skinheads, Skinheads",
            "> **2x Skinheads**",
            "2x\tSkinheads,",
            "Skinheads 2x",
        ),
    ],
)
def test_a_count_may_be_written_in_many_ways(line):
    assert read(CLEAN.replace("2x Skinheads", line)).gang == PARTY


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("Maggie", "• Maggie").encode("cp1252"),
        f"```text\n{CLEAN}```",
        f"```{CLEAN.strip()}```",
        "".join(f"* {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("Leader: Don", "don (20) (Leader)").replace("Dave", "Dave (ally)\nTotal: 96 points"),
        CLEAN.replace("Wild in the Streets, 100 points", "\x1b[32mWILD IN THE STREETS - 96/100pts\x1b[0m"),
        CLEAN.replace("Wild in the Streets, 100 points", ""),
        "# Boot Party [96 pts]\nwild (100 points)\n## Personalities\nLEADER - Don\nMaggie\n"
        "Characters: 2x Skinheads\n---\nAllies:\nDave",
        'Name = “Boot  Party”\nGame = "Wild"\npoints = "100"\nleader = "don"\n'
        'cards = ["don", "MAGGIE", " Skinheads", "skinheads", "Dave"]',
    ],
)
def test_a_list_as_people_type_it_is_the_clean_one(typed):
    assert read(typed).gang == PARTY


def test_events_find_their_place_with_or_without_a_heading():
    expected = replace(PARTY, events=("Bin Lid", "Cheap Shot"))
    assert read(CLEAN.replace("Maggie", "bin lid\nMaggie") + "Cheap Shot (free)").gang == expected
    assert read(CLEAN + "Events: Bin Lid, Cheap Shot").gang == expected


@pytest.mark.parametrize(
    "line",
    [
        *("Blade: Boss, Chain (35)", "- Blade (boss, chain)", "Blade - BOSS - chain", "Blade, boss, chain"),
        *("Boss: Blade, chain", "Blade the boss with a chain", "Blade: chain, boss", "Blade\tboss\tchain"),
        *("Blade (35): boss, chain", "1x Blade : boss , chain [35 pts]"),
    ],
)
def test_a_figure_may_be_written_in_many_ways(line):
    assert read(MEAN_HEAD + line).gang.figures == (Member("Blade", "boss", "chain"),)


def test_unnamed_figures_are_numbered():
    assert [member.name for member in read(MEAN_HEAD + "2x punks, club").gang.figures] == ["Punk 1", "Punk 2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("Maggie", "\nMagie"),
            'line 5: There is no card named "Magie". Did you mean "Maggie"?',
        ),
        (
            MEAN_HEAD + "Ace: boss, chian",
            'line 3: Ace: there is no weapon named "chian". Did you mean "chain"? '
            "Choose from: club, blade, chain, fists.",
        ),
        ('name = "x"\ncards = [\n"Dn"]', 'line 3: There is no card named "Dn". Did you mean "Don"?'),
    ],
)
def test_an_unknown_name_is_kept_and_gets_its_line_and_the_nearest_name(text, message):
    reading = read(text)
    assert reading.verdict(CARDS(reading.gang.game)).problems[0].message == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: there is no list"),
        ("Dear diary\nnothing happened", "line 1: no line names a card or a rank"),
        ("<!DOCTYPE html>\n<p>Don", "line 1: this is a web page"),
        ('{"name": "x"}', "line 1: this is a JSON file"),
        ('Card,Qty\n"Big\nTrev",1', "line 2: a cell in quotes goes on to the next line"),
        ("Rank,Qty\nBoss,some", 'line 2: the quantity "some" is not a whole number'),
        (MEAN_HEAD + "Ace, chain", 'line 3: "Ace, chain" has no rank'),
        (MEAN_HEAD + "Boss with chain Punk with club", "line 3: .* two figures"),
        (CLEAN + CLEAN, "line 8: a second list"),
        (CLEAN + "Leader: Maggie", "line 7: Maggie is a second leader"),
        (CLEAN + "2x Goths x3", "line 7: this has two counts"),
        (CLEAN + "0x Goths", "line 7: a count must be 1"),
        (CLEAN + "999999999x Goths", "line 7: the list has more than the limit of 200"),
        (CLEAN + "Limit: 90", "line 7: the limit is 100 points on line 2 and 90 here"),
        (CLEAN.replace("100", "0"), "line 2: the points limit: it must be 1 or more"),
        ("x" * 41 + "\nMean Streets", "line 1: .* as the gang's name, .* limit of 40 characters"),
        (MEAN_HEAD + "Ace boss Bob chain", 'line 3: either "Ace" or "Bob"'),
        (CLEAN + "Don\n" * 500, "limit of 500 lines"),
        (CLEAN + "(" * 401, "line 7: the line is longer"),
        (CLEAN + ("a," * 190 + "\n") * 30, "line 33: .* limit of 5,000 commas"),
        (MEAN_HEAD + "Ace: boss\n" + "  - club\n" * 100, "line 102: one entry has more than the limit"),
        (b" " * 1_000_001, "limit of 1 MB"),
        (b"\x89PNG\0\0", "not a text file"),
        ('name = "x"\n' + 'a."b".' * 100_000 + "c = 1", "nests more than 8"),
        ("cards = " + "[" * 5000, "nests more than 8"),
        ('name = "x"\ncard = []', 'there is no key "card". Did you mean "cards"'),
        ('name = "x"\ncards = "Don"', "cards: it must be a list, not text"),
        ('name = "x"\ngame = "streetwar"', 'game: a gang is for "wild" or "mean"'),
        ('name = "x"\n[[figures]]\nname = "y"', 'figures #1: "rank" is missing'),
        ('name = "x\n', "line 1, column 10: this is not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_or_too_large_is_refused_with_place_and_cause(text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_control_characters_are_removed():
    assert read('name = "A\\u001b\\u0007\\u202eB\\nC"').gang.name == "AB C"


def test_dots_in_strings_and_comments_are_not_nesting():
    name = "a.b.c.d.e.f.g.h.i.j"
    assert read(f"# it's {name}\nname = '''\n{name}'''\nleader = \"{name}\"").gang.name == name
