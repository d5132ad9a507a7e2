import pytest
from rich.cells import cell_len

from turfwar_themes.glyphs import GLYPH_SETS, glyph_set
from turfwar_themes.palette import BUILT_IN, TERMINAL_COLOURS, BadColour, PaletteFile, built_in, extend
from turfwar_themes.xterm import nearest

SIDES = [f"side{number}" for number in range(1, 7)]
CARDS = ["red", "orange", "gold", "green", "teal", "blue", "violet", "pink", "white", "exxta"]
TEXT = ["text", "dim", "accent", "good", "bad", "warn", *SIDES, *CARDS]
PAIRS = [
    *((ink, ground) for ink in TEXT for ground in ("background", "panel")),
    *(("ink", fill) for fill in (*SIDES, "accent", "objective")),
    *((f"neon{number}", "wall") for number in (1, 2, 3)),
    *((ink, "pavement") for ink in ("hideout", "transit")),
]


def contrast(one, other):
    """The ratio of WCAG 2."""

    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in (byte / 255 for byte in bytes.fromhex(colour[1:]))
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def test_the_measure_of_contrast_gives_its_known_values():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)


def test_in_256_colours_a_dark_tint_stays_dark():
    assert [nearest(colour) for colour in ("#252536", "#ff5fb0", "red")] == ["#262626", "#ff5faf", "red"]


@pytest.mark.parametrize("shown", [str, nearest], ids=["true", "256"])
@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "terminal"])
def test_text_stands_out_from_its_ground(name, shown):
    colours = {role: shown(colour) for role, colour in built_in(name).colours.items()}
    least = 7 if name == "contrast" else 4.5
    ratios = {pair: contrast(*(colours[role] for role in pair)) for pair in PAIRS}
    assert {pair: round(ratio, 1) for pair, ratio in ratios.items() if ratio < least} == {}


def test_the_terminal_theme_has_every_role_in_sixteen_colours():
    colours = built_in("terminal").colours
    assert colours.keys() == built_in("neon").colours.keys()
    assert set(colours.values()) <= set(TERMINAL_COLOURS)


@pytest.mark.parametrize(
    ("written", "place"),
    [
        (PaletteFile(extends="sepia"), "extends"),
        (PaletteFile(colours={"acent": "#ffffff"}), "colours, acent"),
        (PaletteFile(colours={"accent": "red"}), "colours, accent"),
        (PaletteFile(extends="terminal", colours={"accent": "#ff0000"}), "colours, accent"),
    ],
)
def test_a_fault_in_a_theme_is_placed(written, place):
    with pytest.raises(BadColour) as fault:
        extend("mine", written)
    assert fault.value.place == place


@pytest.mark.parametrize("name", GLYPH_SETS)
def test_tiles_are_two_columns_of_narrow_glyphs(name):
    glyphs = glyph_set(name)
    small = [tile for variants in glyphs.terrain.values() for tile in variants]
    large = [row for rows in glyphs.large.values() for row in rows]
    medium = [row for rows in glyphs.medium.values() for row in rows]
    assert {(len(row), cell_len(row)) for row in medium} == {(3, 3)}
    assert {(len(tile), cell_len(tile)) for tile in small} == {(2, 2)}
    assert {(len(row), cell_len(row)) for row in large} == {(4, 4)}
    assert all(cell_len(mark) == len(mark) for mark in glyphs.marks.values())
    assert glyphs.terrain.keys() == glyphs.inks.keys()
    assert "".join([*small, *medium, *large, *glyphs.marks.values()]).isascii() == (name == "ascii")
