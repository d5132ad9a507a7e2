from pathlib import Path

from hypothesis import settings

from turfwar_rules.content.gangs.reading import read_gang
from turfwar_rules.content.library import Library
from turfwar_rules.core.text import find_named
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.mean.gang import Member
from turfwar_rules.wild.gang import Gang as WildGang

V1 = Path(__file__).parents[2] / "fixtures" / "v1"

CARDS = Library().cards

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

WILD = WildGang(
    name="Café [Crew] 東京",
    points=150,
    leader="Don",
    cards=("Maggie", "Don", "Skinheads", "Skinheads", "Dave"),
    events=("Cheap Shot", "Bin Lid"),
)
MEAN = MeanGang(
    name="Pier Rats",
    points=120,
    figures=(
        Member("Zoë", "boss", "chain"),
        Member("Blade", "warchief", "club"),
        Member("Half Pint", "wimp", "fists"),
    ),
)


def read(text):
    return read_gang(text.encode() if isinstance(text, str) else text, "list", CARDS)


def price(name):
    return find_named(name, CARDS("wild") + CARDS("mean")).cost


def put(library, name, text):
    path = library.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
