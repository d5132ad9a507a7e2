"""A season's fight as an ordinary game: setting it up, having bots play it, and reading its result."""

from random import Random
from typing import Any, NamedTuple

from msgspec import convert
from msgspec.structs import replace

from turfwar_rules import bots, catalog
from turfwar_rules.bots.rivals.roster import style_of
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.fights import Blow, Fight, Result, Side
from turfwar_rules.campaign.games.shared import Crew, GameRules, Ground
from turfwar_rules.campaign.levels import level_at, unattended_level
from turfwar_rules.campaign.state import Scene
from turfwar_rules.content.library import make_setup
from turfwar_rules.content.streets import Address, skirmish_of, street_at
from turfwar_rules.core.game import Decision, Kit, Outcome
from turfwar_rules.street.missions import events as missions
from turfwar_rules.street.missions.staging import stage
from turfwar_rules.table.record import HUMAN, Player, decode_record, encode_record
from turfwar_rules.table.table import Table

SIT_DOWN_TARGET = 50

_FEATS = (missions.LootTaken, missions.LootDelivered, missions.Tagged, missions.GotHome)


class Job(NamedTuple):
    """One fight for bots to play. It can be pickled, and the same job always gives the same record."""

    scene: Scene
    fight: Fight
    seed: int
    begun: bytes | None = None
    """Its record so far, if a person began it."""


def open_table(scene: Scene, fight: Fight, seed: int) -> Table:
    """For a fight that is ready."""
    players = [_player(scene, fight, side) for side in fight.sides]
    if fight.kind == "sit-down":
        game, options = catalog.load("streetwar"), {"target": SIT_DOWN_TARGET, "head_start": 1}
        return Table.open(
            game, make_setup(game, 2, kit=Kit(scene.setup.deck), options=options), players, seed
        )
    return Table.open(catalog.load(scene.setup.game), _game_setup(scene, fight), players, seed)


def _player(scene: Scene, fight: Fight, side: Side) -> Player:
    if side.seat == LOCALS:
        return Player("Locals", "normal")
    boss = scene.setup.bosses[side.seat]
    # When nobody is at the table, a person keeps the seat, and each move is marked as a stand-in's.
    kind = HUMAN if boss.is_human and not scene.players_of(fight) else level_at(scene, fight, side)
    return convert({"name": boss.name, "kind": kind, "rival": boss.rival}, Player)


def _game_setup(scene: Scene, fight: Fight) -> Any:
    rules, block, gangs = scene.setup.rules, scene.setup.city[fight.block], len(fight.sides)
    street = replace(street_at(Address(rules.game, block.street, block.district, gangs)), name=block.name)
    layout = stage(rules.mission(fight.mission), skirmish_of(rules.game, "maps").terrain(street), gangs)
    crews = []
    for side in fight.sides:
        events = () if side.seat == LOCALS else scene.gangs[side.seat].events
        crews.append(Crew(scene.gang_name(side.seat), side.crew or (), side.edges, events, side.points))
    return rules.game_setup(crews, Ground(street, layout, fight.turns))


def opening(job: Job) -> bytes:
    """The record before any move. Generating its street is too slow for a server's event loop."""
    return encode_record(open_table(job.scene, job.fight, job.seed).record())


def play(job: Job) -> bytes:
    """The whole record."""
    return encode_record(played(job).record())


def played(job: Job) -> Table:
    scene, fight = job.scene, job.fight
    if job.begun:
        table = Table(decode_record(job.begun, "the fight"), job.seed)
    else:
        table = open_table(scene, fight, job.seed)
    players, rng = table.header.players, Random(f"bots/{job.seed}/{table.seq}")
    levels = [unattended_level(scene, fight, side) for side in fight.sides]
    minds = [
        bots.styled_bot(table.game.id, levels[seat], style_of(each)) for seat, each in enumerate(players)
    ]
    while isinstance(pending := table.pending, Decision):
        seat = pending.seat
        command = minds[seat](table.game.view(table.timeline.state, seat), rng)
        table.submit(seat, command, table.seq, "stand-in" if players[seat].kind == HUMAN else "player")
    return table


def result_of(rules: GameRules, fight: Fight, table: Table) -> Result:
    """For a game that is over."""
    outcome, frames = table.pending, table.timeline.frames
    assert isinstance(outcome, Outcome)
    conceded = tuple(place for place in range(len(fight.sides)) if place in table.timeline.conceded)
    result = Result(outcome.winners, outcome.scores, outcome.reason, conceded=conceded)
    if fight.kind == "sit-down":
        return result
    ids = [fighter.id for side in fight.sides for fighter in side.crew or ()]
    blows, feats, caught = list[Blow](), list[int](), list[int]()
    for step, (entry, _) in enumerate(frames[1:], 1):
        before = frames[step - 1].state
        for fall in rules.falls(entry.events):
            by = None if fall.by is None else ids[fall.by]
            chance = None if fall.chance is None else round(fall.chance, 3)
            blows.append(Blow(ids[fall.victim], by, table.game.standing(before).round, step, chance))
        feats += (ids[event.figure] for event in entry.events if isinstance(event, _FEATS))
        if entry.kind == "concede" and entry.seat is not None:
            caught += (ids[figure] for figure in rules.engaged(before, entry.seat))
    return replace(result, blows=tuple(blows), feats=tuple(feats), caught=tuple(caught))
