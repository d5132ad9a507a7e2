"""What a terminal's bytes are taken for. Time is passed in, so nothing here waits."""

import random

import pytest
from textual import events

from turfwar_tui.terminal.pastes import LONGEST_PASTE
from turfwar_tui.terminal.reader import ESCAPE_DELAY, STALL, InputReader


def read(*pieces, gap=0.0):
    """Feeds each piece as one read, as a driver does, and then lets all time pass."""
    reader, found, now = InputReader(), [], 0.0

    def wait_until(time):
        while reader.deadline is not None and reader.deadline <= time:
            found.extend(reader.expire(reader.deadline))

    for piece in pieces:
        found += reader.feed(piece, now)
        now += gap
        wait_until(now)
    wait_until(now + 60)
    return found


def typed(*pieces, gap=0.0):
    """Keys by name, and pastes as tuples."""
    found = [each for each in read(*pieces, gap=gap) if isinstance(each, events.Key | events.Paste)]
    return [each.key if isinstance(each, events.Key) else (each.text,) for each in found]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (b"\r", "enter"),
        (b"\n", "enter"),
        (b"\r\n", "enter"),
        (b"\r\x00", "enter"),
        (b"\r\r\n\n", "enter enter enter"),
        (b"\x1b", "escape"),
        (b"\x1b\r", "escape enter"),
        (b"\x1b\n", "escape enter"),
        (b"\x1b ", "escape space"),
        (b"\x1b\x1b[A\x1b\x1b", "escape up escape escape"),
        (b"\x1b[\r", "alt+[ enter"),
        (b"\x1bx\x1bX", "alt+x alt+shift+x"),
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b[1;2D", "up down ctrl+right shift+left"),
        (b"\x1b[5~\x1b[3$\x1b[[A\x1b[24~\x1bOR", "pageup shift+delete f1 f12 f3"),
        (b"\x1b[Z\x1b\t\t\x7f\x08\x03", "shift+tab shift+tab tab backspace backspace ctrl+c"),
        (b"\x1bOx\x1bOM\x1bOk", "8 enter +"),
        (b"\x1b[27;5;122~", "ctrl+z"),
        ("оé".encode(), "о é"),
        (b"\xff\xc3j\xed\xa0\x80", "j"),
        (b"\x1b[?1;2\x03\x1b]11;rgb\r", "ctrl+c enter"),
        # The kitty protocol.
        (b"\x1b[13u\x1b[27u\x1b[9;2u\x1b[32;;32u\x1b[99;5u", "enter escape shift+tab space ctrl+c"),
        (b"\x1b[57441;2u\x1b[47;2;63u", "?"),
        (b"\x1b[57442;5u\x1b[57443;3u\x1b[57358;65u\x1b[57360u\x1b[57453u\x1b[57439u", ""),
        (b"\x1b[106;65;74u\x1b[1;129A\x1b[13;193u\x1b[117;2u", "J up enter U"),
        (b"\x1b[57407;129;56u\x1b[57401u\x1b[57419u\x1b[57414u\x1b[57413u", "8 2 up enter +"),
        (b"\x1b[106;1:2u\x1b[106;1:3u\x1b[1;1:3A", "j"),
        (b"\x1b[99999999u\x1b[1114112u\x1b[55296u\x1b[:u\x1b[u", ""),
    ],
)
def test_keys_are_named(sent, keys):
    assert typed(sent) == keys.split()


def test_a_line_feed_is_part_of_an_enter_only_just_after_its_carriage_return():
    assert typed(b"\r", b"\n", gap=0.05) == ["enter"]
    assert typed(b"\r", b"\n", gap=1) == ["enter", "enter"]


@pytest.mark.parametrize("gap", [0.03, 0.5, 5])
@pytest.mark.parametrize("key", "q\r.")
def test_a_key_after_escape_is_itself(gap, key):
    assert typed(b"\x1b", key.encode(), gap=gap) == ["escape", *typed(key.encode())]


@pytest.mark.parametrize("key", "[]OP")
def test_so_is_one_that_could_have_begun_a_sequence(key):
    assert typed(b"\x1b", key.encode(), b"j", gap=0.5) == ["escape", key, "j"]


def test_a_lone_key_is_not_kept_waiting_even_when_it_is_held():
    reader = InputReader()
    assert [len(reader.feed(b"j", press * 0.005)) for press in range(50)] == [1] * 50
    assert reader.deadline is None


@pytest.mark.parametrize(
    "ahead",
    ["j" * 300, "\r" * 20, "\t\r\t\r \r\t\t\r \r", "jjjlllkkh\r\t\r", "a\ra\rii\ru", "1\r2jl\r3\rc \r"],
)
def test_keys_typed_ahead_stay_keys(ahead):
    assert typed(ahead.encode()) == [key for character in ahead for key in typed(character.encode())]


def test_fast_typing_is_no_paste():
    assert typed(*(bytes([letter]) for letter in b"Bowery\tBoys"), gap=0.02) == [*"Bowery", "tab", *"Boys"]


LIST = "Name\tRank\tWeapon\r\nZoë\tBoss\tchain\r\n3\tPunks\tclubs\r\n".encode()


@pytest.mark.parametrize("brackets", [(b"", b""), (b"\x1b[200~", b"\x1b[201~")])
def test_a_paste_is_whole_wherever_it_is_split(brackets):
    sent, whole = LIST.join(brackets), (LIST.decode().replace("\r", ""),)
    # Without brackets, one character on its own is a key press.
    for at in range(1 if brackets[0] else 2, len(sent)):
        assert typed(sent[:at], sent[at:], gap=0.005) == [whole], at
    assert typed(sent[:20], sent[20:], gap=0.15) == [whole]


@pytest.mark.parametrize("text", ["Punk with chain\nBoss", "[b]Bowery Boys[/b]", "Old Boss\tbat"])
def test_a_paste_soon_after_escape_loses_nothing(text):
    assert typed(b"\x1b", text.encode(), gap=0.5) == ["escape", (text,)]


def test_nothing_in_brackets_is_a_key_or_a_control_code():
    assert typed(b"\x1b[200~q\x03\x1b[A\r \x1b[201~j") == [("q[A\n ",), "j"]


def test_a_paste_that_is_endless_is_cut_and_one_that_is_never_closed_ends():
    assert typed(b"\x1b[200~", *[b"x" * 4096] * 40, b"\x1b[201~j") == [("x" * LONGEST_PASTE,), "j"]
    assert typed(b"\x1b[200~Boss", b"\x03", gap=STALL + 1) == [("Boss",), "ctrl+c"]


@pytest.mark.parametrize(
    "click",
    [
        b"\x1b[<0;128;2M\x1b[<0;128;2m",
        b'\x1b[M \xa0"\x1b[M#\xa0"',
        b'\x1b[M \xc2\xa0"\x1b[M#\xc2\xa0"',
        b"\x1b[32;128;2M\x1b[35;128;2M",
    ],
)
def test_every_form_of_a_click_lands_on_its_cell(click):
    assert [(type(each), each.button, each.x, each.y) for each in read(click)] == [
        (events.MouseDown, 1, 127, 1),
        (events.MouseUp, 1, 127, 1),
    ]


def test_the_wheel_and_movement_are_no_clicks():
    kinds = [events.MouseScrollUp, events.MouseScrollDown, events.MouseMove, events.MouseMove]
    assert [
        *map(type, read(b"\x1b[<64;1;1M\x1b[Ma!!\x1b[<35;1;1M\x1b[MC!!\x1b[<128;1;1M\x1b[M \x00!"))
    ] == kinds


def some_report(rng):
    """Something that a terminal sends without a key being pressed."""

    def numbers(count):
        return ";".join(str(rng.randrange(10 ** rng.randint(1, 4))) for _ in range(count))

    words = "".join(rng.choices("abcqu ?/:;=()[]0123456789éœ", k=rng.choice((1, 12, 40, 700))))
    control = rng.choice([
        f"?{numbers(rng.randint(1, 16))}c", f">{numbers(3)}c", f"{numbers(2)}R", f"1;{rng.randint(1, 9)}R",
        f"?{numbers(3)}R", "0n", "?997;1n", f"?{numbers(1)}u", f"?{numbers(1)};2$y", "4;2$y", "?2026;2$y",
        f"8;{numbers(2)}t", f"48;{numbers(4)}t", f"?1;0;{numbers(1)}S", f"2;{numbers(6)}x", ">4;2m", "I", "O",
        f"<{numbers(3)}M", f"<{numbers(3)}m", "<35;-4;-2M", f"{numbers(3)}M", f"{numbers(5)}&w", "201~",
    ]).encode()  # fmt: skip
    opening = rng.choice(["]11;rgb:", "]52;c;", "]l", "]L", "P>|", "P1$r", "P1+r", "P!|", "_Gi=1;", "^", "X"])
    string = (opening + words).encode()
    cells = [rng.randint(33, 255), rng.randint(33, 127)]
    far_cells = rng.choices(range(33, 2048), k=2)
    return rng.choice([
        b"\x1b[" + control,
        b"\x1b[" + control,
        b"\x9b" + control,
        b"\x1b" + string + rng.choice([b"\x07", b"\x1b\\"]),
        bytes([string[0] + 0x40]) + string[1:] + b"\x9c",
        b"\x1b[M" + bytes([rng.randint(32, 127), *cells]),
        b"\x1b[M" + "".join(map(chr, [rng.randint(32, 127), *far_cells])).encode(),
    ])  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_no_report_becomes_a_key_wherever_it_is_split(seed):
    rng = random.Random(seed)
    for _ in range(100):
        report = some_report(rng)
        assert typed(b"k" + report + b"j") == ["k", "j"], report
        assert typed(*(bytes([byte]) for byte in report + b"j"), gap=0.05) == ["j"], report
        for at in {*range(1, min(30, len(report))), len(report) - 2, len(report) - 1}:
            for gap in (0, ESCAPE_DELAY / 2, STALL / 2, 30):
                if gap > STALL and at <= 2:
                    continue
                # An ESC with a long silence after it is the Escape key, but what follows is still no key.
                escape = ["escape"] if gap > ESCAPE_DELAY and report[:at] == b"\x1b" else []
                assert typed(report[:at], report[at:], b"j", gap=gap) == [*escape, "j"], (report, at, gap)


def test_no_junk_stops_the_reader_or_hides_the_way_out():
    rng = random.Random(0)
    alphabet = [*(bytes([byte]) for byte in range(256)), *[b"\x1b", b"\x1b[", b"\x1b[M", b";", b"1"] * 20]
    for _ in range(500):
        junk = [b"".join(rng.choices(alphabet, k=rng.randint(1, 12))) for _ in range(4)]
        assert typed(*junk, b"\x03", gap=rng.choice((0, 0.5, 3)))[-1] == "ctrl+c", junk
