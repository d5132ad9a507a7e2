"""A new season: who is in it, the gangs that they bring, and the city."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.gangs import gang_of
from turfwar_rules.bots.rivals.roster import Rival, rivals
from turfwar_rules.campaign.crews import MOST_FIGHTERS
from turfwar_rules.campaign.deal import deal
from turfwar_rules.campaign.games.mean import MeanRules
from turfwar_rules.campaign.games.shared import GameRules
from turfwar_rules.campaign.games.wild import WildRules
from turfwar_rules.campaign.gangs import Gang
from turfwar_rules.campaign.names import Register
from turfwar_rules.campaign.setup import FULL_SEASON, GANGS, NIGHTS, Boss, Kind, Setup
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.parts.names import free_name
from turfwar_rules.content.streets import skirmish_of
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.core.game import AnyKit
from turfwar_rules.core.text import MAX_NAME, find_named, tidy

POINTS = 100
STARTING_CASH = 10


class Entrant(NamedTuple):
    """Without a gang, a human gets a ready one and a bot brings its rival's."""

    kind: Kind
    name: str = ""
    gang: Any = None


def found(
    game: str, entrants: Sequence[Entrant], seed: int, nights: int = FULL_SEASON, kit: AnyKit | None = None
) -> Setup:
    """The same arguments give the same season. Refuses a list that is illegal."""
    skirmish_of(game, "campaigns")
    if len(entrants) not in GANGS:
        raise BadRequest(f"A campaign takes {GANGS[0]} to {GANGS[-1]} gangs, not {len(entrants)}.")
    if nights not in NIGHTS:
        raise BadRequest(f"A season has {NIGHTS[0]} to {NIGHTS[-1]} nights, not {nights}.")
    kit, rng = kit or catalog.load(game).kit(), Random(f"season/{seed}")
    rules = WildRules.of(kit) if game == "wild" else MeanRules.of(kit)
    deck = catalog.load("streetwar").kit().cards
    city, turf = deal(deck, rules, len(entrants), rng)
    bosses, lists = _seated(game, kit, entrants, rng)
    gangs = _enlisted(rules, bosses, lists, rng)
    return Setup(rules, nights, POINTS, bosses, gangs, city, turf, deck)


def _seated(
    game: str, kit: AnyKit, entrants: Sequence[Entrant], rng: Random
) -> tuple[tuple[Boss, ...], list[Any]]:
    brought = [entrant.gang for entrant in entrants if entrant.gang]
    ready = [gang for gang in kit.gangs if not find_named(gang.name, brought)] or list(kit.gangs)
    strangers: list[Rival] = rng.sample(rivals(), len(rivals()))
    bosses, lists = [], []
    for seat, entrant in enumerate(entrants):
        name = tidy(entrant.name)[:MAX_NAME].strip()
        if entrant.kind == "human":
            bosses.append(Boss(name or f"Player {seat + 1}", "human"))
            gang = entrant.gang or refitted(ready[0], kit.cards, POINTS)
            ready = ready if entrant.gang else [*ready[1:], ready[0]]
        else:
            rival = strangers.pop()
            bosses.append(Boss(name or rival.name, entrant.kind, rival.id))
            gang = entrant.gang or gang_of(rival, game, POINTS, kit)
        lists.append(_checked(game, kit, gang))
    return tuple(bosses), lists


def _checked(game: str, kit: AnyKit, gang: Any) -> Any:
    """A list of any size will do: it is a roster, from which each night's crews are picked."""
    if gang.game != game:
        raise BadRequest(f'The gang {gang.name} is for "{gang.game}", not "{game}".')
    if problems := skirmish_of(game, "gangs").check_gang(gang, kit, gang.points).problems:
        raise Refusal(problems[0].rule, "\n".join(f"{gang.name}: {problem.message}" for problem in problems))
    return gang


def _enlisted(
    rules: GameRules, bosses: Sequence[Boss], lists: Sequence[Any], rng: Random
) -> tuple[Gang, ...]:
    register, gangs, count = Register((), RandomDice(rng)), dict[int, Gang](), 0
    # Humans go first, so that it is a rival who gives way when two have one name.
    for seat in sorted(range(len(bosses)), key=lambda seat: not bosses[seat].is_human):
        unnamed, events = rules.enlist(lists[seat])
        if len(unnamed) > MOST_FIGHTERS:
            sizes = f"{len(unnamed)} figures, and a campaign's gang may have {MOST_FIGHTERS}"
            raise Refusal("gangs", f"{lists[seat].name} has {sizes}: drop {len(unnamed) - MOST_FIGHTERS}.")
        if bosses[seat].rival:
            unnamed[0] = replace(unnamed[0], name=bosses[seat].name)
        fighters = tuple(register.enter(fighter, number) for number, fighter in enumerate(unnamed, count))
        count += len(fighters)
        name = free_name(lists[seat].name, ("Locals", *(gang.name for gang in gangs.values())))
        # What a small list leaves unspent is cash, with which to grow.
        unspent = max(0, POINTS - lists[seat].points)
        cash, feuds = STARTING_CASH + unspent, (0,) * len(bosses)
        gangs[seat] = Gang(name, fighters[0].id, fighters, events, cash, feuds=feuds)
    return tuple(gangs[seat] for seat in range(len(bosses)))
