import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256

import pytest
from msgspec.structs import replace

from turfwar_rules.bots.rivals.roster import rival
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.daily import daily_fight, result_line, unfinished_attempt
from turfwar_rules.storage.progress import DAILY, Attempt
from turfwar_rules.storage.streaks import day_at, streak
from turfwar_rules.table.record import encode_record

DAY = date(2027, 3, 1)
WON, LOST, TIED = (Outcome(winners, (9, 4), 6, "") for winners in ((0,), (1,), (0, 1)))


def fingerprint(day, secret=""):
    table = daily_fight(day, secret).open("You")
    return sha256(encode_record(table.record()) + str(table.seed).encode()).hexdigest()


def attempt(days_ago=0, late=0, **changes):
    day = DAY - timedelta(days=days_ago)
    started = datetime(day.year, day.month, day.day, 23, 59, 59, tzinfo=UTC) + timedelta(days=late)
    return replace(
        Attempt(DAILY, str(day), 1, True, started.timestamp(), WON, False, False, False), **changes
    )


def test_another_process_in_another_time_zone_gets_the_same_table_and_dice():
    days = "DAY, DAY.replace(day=2)"
    script = f"from {__name__} import *; print(*map(fingerprint, ({days})))"
    environment = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Pacific/Kiritimati"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == [fingerprint(DAY), fingerprint(DAY.replace(day=2))]


def test_each_day_and_each_secret_has_its_own_dice():
    assert len({daily_fight(DAY).dice, daily_fight(DAY, "club").dice, daily_fight(date.min).dice}) == 3
    assert daily_fight(date.max).open("You").pending


def test_a_week_has_both_games_and_a_legal_table_each_day():
    tables = [daily_fight(DAY + timedelta(days=later)).open("You") for later in range(7)]
    assert {table.game.id for table in tables} == {"wild", "mean"}
    assert [table.header.players[1].kind for table in tables] == ["normal"] * 4 + ["hard"] * 3


def test_the_day_turns_at_midnight_utc():
    last_second = attempt().started
    assert (day_at(last_second), day_at(last_second + 1)) == (DAY, date(2027, 3, 2))


@pytest.mark.parametrize(
    ("attempts", "length"),
    [
        ([], 0),
        ([attempt(2), attempt(1, outcome=LOST), attempt()], 3),
        ([attempt(2), attempt(1)], 2),
        ([attempt(1), attempt(outcome=None)], 1),
        ([attempt(3), attempt(2)], 0),
        ([attempt(2), attempt()], 1),
        ([attempt(1), attempt(conceded=True)], 0),
        ([attempt(1, stood_in=True), attempt()], 1),
        ([attempt(1, late=1), attempt()], 1),
        ([attempt(1, outcome=None), attempt(1, counted=False), attempt()], 1),
    ],
)
def test_a_streak_is_the_days_in_a_row_fought_out_on_the_day(attempts, length):
    assert streak(attempts, DAY) == length


def test_the_counted_attempt_is_resumed_before_any_practice():
    counted, practice = attempt(outcome=None), attempt(outcome=None, counted=False, game=2)
    assert unfinished_attempt([counted, practice], DAY) == counted
    assert unfinished_attempt([attempt(), practice], DAY) == practice
    assert unfinished_attempt([attempt(1, outcome=None), attempt()], DAY) is None


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (attempt(), "beat Sal 9-4 in 6 turns. Streak 2."),
        (attempt(outcome=LOST), "lost to Sal 9-4 in 6 turns. Streak 2."),
        (attempt(outcome=TIED, late=2), "tied Sal 9-4 in 6 turns. Late."),
        (attempt(late=-1), "beat Sal 9-4 in 6 turns. Early."),
        (attempt(stood_in=True), "beat Sal 9-4 in 6 turns. With a bot."),
        (attempt(outcome=LOST, conceded=True), "conceded to Sal. Streak 0."),
    ],
)
def test_the_line_for_a_chat(result, words):
    daily = daily_fight(DAY)._replace(rival=rival("sal"))
    assert result_line(daily, result, [attempt(1), result]) == f"Turfwar daily 2027-03-01: {words}"
