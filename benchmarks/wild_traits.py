"""What each Wild in the Streets trait is worth, in points a figure, by simulation with `normal` bots.

A random gang, stripped of traits and events, plays its twin. Each kind of figure on each side is given
random traits or none, so one game speaks of about a dozen, and one side's extra card shows what a point buys.
The margins are then regressed on the differences, and on the luck of the dice to take out their noise.
A trait's cost is added to what its figure scores for the enemy, as on a card, so a worth is net of that.

Run it as `uv run python -m benchmarks.wild_traits`.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.arguments import simulation
from benchmarks.card_worth import least_squares, random_gang
from benchmarks.skirmishes import STREETS
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.content.library import make_setup
from turfwar_rules.content.streets import Address, street_at
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.table.record import AnyEntry
from turfwar_rules.wild import combat
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.cards import Character, Personality
from turfwar_rules.wild.events import AttackResolved
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Crew, Gang, Veteran
from turfwar_rules.wild.state import Setup

MISSIONS = [mission.id for mission in GAME.kit().missions if mission.seats[0] == 2 and not mission.has_roles]
"""With roles, the role would be most of the margin."""
KINDS = ("personality", "fighter", "thrower")
TRAITS_EACH = (0, 3, 4)
"""None or many, since sides with as many traits as each other could not show what an average one is worth."""
SPACING = 3
"""A trait that works on its neighbours is wasted on them all, so it goes to one figure in so many."""
FEWEST_GAMES = 300


class Played(NamedTuple):
    """All of it is the first seat's less the second's."""

    mission: str
    margin: float
    luck: float
    points: int
    traits: dict[tuple[str, str], int]
    """How many figures of a kind have a trait."""


class Worth(NamedTuple):
    points: float
    error: float
    """Its standard error."""


def kind_of(card: Personality | Character) -> str:
    if isinstance(card, Personality):
        return "personality"
    return "thrower" if card.throw >= card.fight else "fighter"


def gifts(crew: Crew, rng: Random) -> Iterator[tuple[int, str, tr.Trait]]:
    """A figure, its kind, and a trait for it."""
    kinds = [kind_of(card) for card in crew.cards for _ in range(card.figures)]
    for kind in KINDS:
        figures = [figure for figure, own in enumerate(kinds) if own == kind]
        for trait in rng.sample(tr.built_in(), rng.choice(TRAITS_EACH)):
            shared = isinstance(trait.power, tr.Rally | tr.Guard | tr.Block | tr.Mend)
            rng.shuffle(figures)
            for figure in figures[::SPACING] if shared else figures:
                yield figure, kind, trait


def extra_card(gang: Gang, rng: Random) -> Character:
    cards = [card for card in GAME.kit().cards if isinstance(card, Personality | Character)]
    faction = next(card.faction for card in cards if card.name == gang.leader)
    return rng.choice([card for card in cards if isinstance(card, Character) and card.faction == faction])


def luck_of(setup: Setup, log: Sequence[AnyEntry]) -> float:
    """The points of wounds that the first seat dealt or was spared, beyond the odds."""
    luck = 0.0
    for event in (event for entry in log for event in entry.events if isinstance(event, AttackResolved)):
        target = setup.figures[event.attack.defender]
        beyond = (bool(event.wounds) - combat.chance(event.attack)) * target.worth / target.card.wounds
        luck += beyond if target.seat else -beyond
    return luck


def play(number: int, seed: int, streets: Sequence[StreetMap]) -> Played:
    rng = Random(f"traits/{seed}/{number}")
    gang, mission = replace(random_gang(rng), events=()), MISSIONS[number % len(MISSIONS)]
    options = {"mission": mission, "traits": "false", "points": "500"}
    extra, favoured = extra_card(gang, rng), rng.randrange(2)
    gangs = [replace(gang, cards=(*gang.cards, extra.name)) if seat == favoured else gang for seat in (0, 1)]
    setup = make_setup(
        GAME, 2, gangs=gangs, street=rng.choice(streets), options=options, shift=rng.randrange(2)
    )
    crews, traits = [], Counter[tuple[str, str]]()
    for seat, crew in enumerate(setup.crews):
        given: dict[int, tuple[tr.Trait, ...]] = {}
        for figure, kind, trait in gifts(crew, rng):
            given[figure] = (*given.get(figure, ()), trait)
            traits[trait.name, kind] += -1 if seat else 1
        crews.append(replace(crew, veterans=tuple(Veteran(who, traits=own) for who, own in given.items())))
    setup = replace(setup, crews=tuple(crews))
    log: list[AnyEntry] = []
    first, second = play_out(GAME, setup, (normal, normal), rng.getrandbits(64), log)[0].scores
    return Played(
        mission, first - second, luck_of(setup, log), -extra.cost if favoured else extra.cost, traits
    )


def worths(games: Sequence[Played], heading: Callable[[Played, str], str]) -> dict[str, Worth]:
    """By "trait/heading", where a game and a kind of figure give the heading."""
    margins: dict[str, list[float]] = {}
    for game in games:
        margins.setdefault(game.mission, []).append(game.margin)
    spread = {mission: sqrt(sum(each**2 for each in own) / len(own)) for mission, own in margins.items()}
    rows, results = [], [game.margin / spread[game.mission] for game in games]
    for game in games:
        rows.append(Counter({"point": game.points, f"luck in {game.mission}": round(game.luck)}))
        for (trait, kind), count in game.traits.items():
            rows[-1][f"{trait}/{heading(game, kind)}"] += count
    weights = least_squares(rows, results)
    fitted = [sum(weights.get(name, 0) * count for name, count in row.items()) for row in rows]
    misses = sum((result - fit) ** 2 for result, fit in zip(results, fitted, strict=True))
    noise, point = sqrt(misses / (len(rows) - len(weights))), weights["point"]
    # The traits are dealt independently, so each one's error is nearly what it would be by itself.
    return {
        name: Worth(weight / point, noise / sqrt(sum(row[name] ** 2 for row in rows)) / point)
        for name, weight in weights.items()
    }


def report(games: Sequence[Played]) -> None:
    found = worths(games, lambda _, kind: kind) | worths(games, lambda *_: "any")
    found |= worths(games, lambda game, _: "rumble" if game.mission == "rumble" else "objectives")
    headings = ("any", *KINDS, "rumble", "objectives")
    print(f"{len(games)} games. Points a figure, with one standard error.")
    print(f"{'':14}cost" + "".join(f"{heading:>12}" for heading in headings))
    for trait in tr.built_in():
        cells = (found.get(f"{trait.name}/{heading}") for heading in headings)
        texts = (f"{cell.points:.1f} +-{cell.error:.1f}" if cell else "-" for cell in cells)
        print(f"{trait.name:14}{trait.cost:4}" + "".join(f"{text:>12}" for text in texts))


def main() -> None:
    asked = simulation(__doc__, games=4000, fewest=FEWEST_GAMES)
    streets = [street_at(Address("wild", asked.seed * STREETS + number)) for number in range(STREETS)]
    report([play(number, asked.seed, streets) for number in range(asked.games)])


if __name__ == "__main__":
    main()
