"""What the home screen says of a player's saves. It is read at launch, so it loads no rules."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.storage.games import SavedGame
from turfwar_rules.storage.progress import DAILY, LADDER
from turfwar_rules.storage.puzzle_marks import puzzle_marks
from turfwar_rules.storage.season_summaries import SavedSeason, season_of_game, survey_seasons
from turfwar_rules.storage.streaks import counted_attempt, day_at, streak
from turfwar_tui.player.profile import Profile


class News(NamedTuple):
    ladder: str = ""
    daily: str = ""
    campaign: str = ""
    puzzles: str = ""


def news_of(profile: Profile) -> News:
    beaten = {attempt.item for attempt in profile.progress.attempts(LADDER) if attempt.won}
    dailies, today = profile.progress.attempts(DAILY), day_at(profile.store.clock())
    attempt, run = counted_attempt(dailies, today), streak(dailies, today)
    if attempt and attempt.outcome:
        daily = "done"
    elif attempt and not attempt.unplayed:
        daily = "under way"
    else:
        daily = f"streak {run}" if run else ""
    seasons = _under_way(profile)
    campaign = f"night {seasons[0].night}" if seasons else ""
    solved = _puzzles_solved(profile)
    return News(
        f"{len(beaten)} beaten" if beaten else "", daily, campaign, f"{solved} solved" if solved else ""
    )


def _puzzles_solved(profile: Profile) -> int:
    """A mark may outlive its puzzle."""
    if not (solved := {name for name, mark in puzzle_marks(profile.progress).items() if mark.solved}):
        return 0
    from turfwar_rules.analysis.puzzles.collection import shipped_ids

    return len(solved & shipped_ids())


def _under_way(profile: Profile) -> list[SavedSeason]:
    return [saved for saved in survey_seasons(profile.store, profile.owner).seasons if not saved.finished]


def to_continue(profile: Profile, games: Sequence[SavedGame]) -> list[SavedGame | SavedSeason]:
    """The latest game and the latest campaign, the newer first. A campaign stands for its fights."""
    seasons = {saved.id: saved for saved in _under_way(profile)}
    latest: list[tuple[float, SavedGame | SavedSeason]] = [(each.updated, each) for each in seasons.values()]
    for game in games:
        season = season_of_game(profile.store, game.id)
        latest.append((game.updated, game if season is None else seasons.get(season, game)))
    latest.sort(key=lambda each: -each[0])
    first_of_kind: dict[type, SavedGame | SavedSeason] = {}
    for _, saved in latest:
        first_of_kind.setdefault(type(saved), saved)
    return list(first_of_kind.values())
