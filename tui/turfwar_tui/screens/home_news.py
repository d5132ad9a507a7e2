"""The word or two beside a row of the home screen. It is read at launch, so it loads no rules."""

from typing import NamedTuple

from turfwar_rules.storage.progress import DAILY, LADDER
from turfwar_rules.storage.streaks import counted_attempt, day_at, streak
from turfwar_tui.player.profile import Profile


class News(NamedTuple):
    ladder: str = ""
    daily: str = ""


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
    return News(f"{len(beaten)} beaten" if beaten else "", daily)
