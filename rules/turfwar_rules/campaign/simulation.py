"""Whole seasons by bots: what `turfwar campaign sim` runs."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec import Struct

from turfwar_rules.bots.workers import in_order
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.commands import NextNight, Report
from turfwar_rules.campaign.fights import Result
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.rivals import Strategy
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.setup import FULL_SEASON, Level
from turfwar_rules.campaign.skirmishes import Job, played, result_of
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.game import AnyKit


class Series(Struct, frozen=True):
    """A run of seasons. Season number `n` depends on these values and on `n`, and on nothing else."""

    game: str
    levels: tuple[Level, ...]
    seed: int = 0
    nights: int = FULL_SEASON
    kit: AnyKit | None = None


class Summary(Struct, frozen=True):
    """The field names are the JSON keys of the command."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    scores_by_night: tuple[tuple[int, ...], ...]
    fights: int
    injuries: int
    """Every roll that was worse than shaken."""
    advances: int


def fight_out(job: Job) -> Result:
    return result_of(job.scene.setup.rules, job.fight, played(job))


def play_on(
    season: Season,
    strategies: Mapping[int, Strategy] | None = None,
    fight: Callable[[Job], Result] = fight_out,
) -> Scene:
    """To the end, with a strategy for every human's seat."""
    while season.scene.phase != "over":
        season.let_bots_act(strategies)
        for each in season.scene.tonight.fights:
            if each.ready:
                result = fight(Job(season.scene, each, season.seed_of(each)))
                season.submit(None, Report(each.night, each.number, result))
        if season.scene.phase == "dawn":
            season.submit(0, NextNight())
    return season.scene


def season_of(series: Series, number: int) -> Season:
    seed, entrants = (series.seed << 32) + number, [Entrant(level) for level in series.levels]
    return Season.open(found(series.game, entrants, seed, series.nights, series.kit), seed)


def summary_of(scene: Scene) -> Summary:
    assert scene.outcome
    news = [event for night in scene.nights for event in night.news]
    return Summary(
        scene.outcome.winners,
        scene.outcome.scores,
        tuple(night.rep for night in scene.nights),
        fights=sum(len(night.fights) for night in scene.nights),
        injuries=sum(isinstance(event, ev.Injured) and event.injury != "shaken" for event in news),
        advances=sum(isinstance(event, ev.Advanced | ev.Promoted) for event in news),
    )


def play_one(series: Series, number: int) -> Summary:
    return summary_of(play_on(season_of(series, number)))


def play_series(series: Series, seasons: int, jobs: int = 1) -> Iterator[Summary]:
    """In order, and the same whatever `jobs` is. More than one needs the main thread."""
    play = partial(play_one, series)
    return map(play, range(seasons)) if jobs == 1 else in_order(play, seasons, jobs)
