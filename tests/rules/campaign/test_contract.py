"""What holds for every season, whoever is in it."""

import pickle
import re
from functools import cache
from importlib.resources import files

import pytest
from msgspec.json import encode

from benchmarks.made_up import made_up
from scripts import rules_pages
from tests.rules.campaign.seasons import finished, play_until, season
from tests.rules.campaign.stage import LIE_LOW, order, report, staged
from turfwar_rules.campaign import crews, referee
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.commands import Buy, Order, Report
from turfwar_rules.campaign.fights import Blow, Result
from turfwar_rules.campaign.record import FORMAT, Header, decode_entries, decode_setup
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.simulation import play_on
from turfwar_rules.campaign.skirmishes import Job, open_table
from turfwar_rules.core.reference import reference

KINDS = ("random", "normal", "easy", "hard", "expert", "normal")
CASES = [(game, gangs) for game in ("wild", "mean") for gangs in range(2, 7)]


@cache
def whole(game, gangs):
    return finished(game, KINDS[:gangs], seed=gangs, nights=8 if gangs == 4 else 4)


@pytest.mark.parametrize(("game", "gangs"), CASES)
def test_a_season_ends_and_its_stored_log_folds_to_the_same_state(game, gangs):
    played = whole(game, gangs)
    scene = played.scene
    assert scene.phase == "over"
    assert scene.outcome.scores == scene.nights[-1].rep
    assert scene.outcome.scores[scene.outcome.winners[0]] == max(scene.outcome.scores)
    setup = decode_setup(encode(Header(FORMAT, scene.setup)), "test")
    entries = tuple(decode_entries(map(encode, played.entries), "test"))
    assert Season(setup, played.seed, entries).state == played.state


@pytest.mark.parametrize(("game", "gangs"), CASES)
def test_homes_are_kept_cash_is_never_owed_and_every_crew_is_within_its_limit(game, gangs):
    played = whole(game, gangs)
    setup = played.scene.setup
    homes = [number for number, block in enumerate(setup.city) if block.kind == "home"]
    for night in played.scene.nights:
        assert [night.after[home] for home in homes] == [setup.turf[home] for home in homes]
        for side in (side for fight in night.fights if fight.mission for side in fight.sides):
            assert 0 < crews.cost(setup.rules, side.crew) <= side.points
            assert all(fighter.can_fight for fighter in side.crew)
    assert all(gang.cash >= 0 and gang.members for gang in played.scene.gangs)


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_each_game_accepts_the_crews_of_a_late_night(game):
    scene = play_until(season(game, KINDS[:4], seed=3), 7, "dawn").scene
    for fight in scene.tonight.fights:
        assert len(open_table(scene, fight, 1).header.players) == len(fight.sides)


def test_an_order_is_secret_until_all_are_in():
    one, other = staged(), staged()
    one.submit(0, Order("take", 2))
    other.submit(0, LIE_LOW)
    assert one.view(0).order == Order("take", 2)
    for viewer in (1, None):
        assert one.view(viewer) == other.view(viewer)
        told = [[referee.redact(event, viewer) for event in each.entries[-1].events] for each in (one, other)]
        assert told[0] == told[1] == [ev.Ordered(0, None)]
    for seat in (1, 2, 3):
        one.submit(seat, LIE_LOW)
    assert one.view(1).scene.tonight.orders[0] == Order("take", 2)


def test_neither_spending_nor_the_order_of_results_shifts_a_die():
    def dawn(first, second, *, shopping):
        played = staged()
        if shopping:
            played.submit(0, Buy("Blade", 0))
        order(played, a=Order("take", 2), c=Order("take", 22))
        blows = tuple(Blow(victim, None, 1, 1) for victim in range(15))
        report(played, first, blows=blows if first == 0 else ())
        played.submit(None, Report(1, second, Result((0,), (1, 0), "", blows if second == 0 else ())))
        return [event for event in played.scene.tonight.news if isinstance(event, ev.Injured)]

    assert dawn(0, 1, shopping=False) == dawn(1, 0, shopping=True)
    assert len({event.rolls for event in dawn(0, 1, shopping=False)}) > 5


def test_difficulty_changes_no_deal_and_no_die():
    easy, expert = (season(kinds=("human", kind, kind)) for kind in ("easy", "expert"))
    assert (easy.scene.setup.city, easy.scene.gangs) == (expert.scene.setup.city, expert.scene.gangs)


def test_a_job_can_be_pickled():
    played = play_until(season("wild"), 1, "dawn")
    job = Job(played.scene, played.scene.tonight.fights[0], 1)
    assert pickle.loads(pickle.dumps(job)) == job


def test_every_kind_of_order_gets_given_and_locals_are_a_minority_of_fights():
    scenes = [play_on(season("mean", ("normal",) * 4, seed), fight=made_up) for seed in range(4)]
    nights = [night for scene in scenes for night in scene.nights]
    assert len({each.kind for night in nights for each in night.orders}) == 5
    holders = [fight.sides[-1].seat for night in nights for fight in night.fights]
    assert holders.count(LOCALS) < len(holders) / 2


def test_a_rival_is_given_nothing_but_a_view():
    one, other = (staged(kinds=("human", "normal", "normal", "normal")) for _ in range(2))
    one.submit(0, Order("raid", 3))
    other.submit(0, LIE_LOW)
    for each in (one, other):
        each.let_bots_act()
    assert one.scene.tonight.orders[1:] == other.scene.tonight.orders[1:]


def test_the_reference_is_all_house_rules_and_has_every_rule_that_a_refusal_names():
    sources = [
        file.read_text("utf-8") for file in files("turfwar_rules.campaign").iterdir() if file.is_file()
    ]
    named = {rule for source in sources for rule in re.findall(r'Refusal\(\s*"([\w-]+)"', source)}
    assert len(named) > 10
    assert named <= {rule.id for rule in reference("campaign")}
    assert {clause.label for rule in reference("campaign") for clause in rule.clauses} == {"house"}


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_the_reference_gives_the_tables_as_they_are(game):
    text = " ".join(clause.text for rule in reference("campaign") for clause in rule.clauses)
    tables = whole(game, 2).scene.setup.rules.tables

    def worded(table):
        rows, low = [], 1
        for injury, faces in table.items():
            rows.append(f"{low}-{low + faces - 1} {injury}" if faces > 1 else f"{low} {injury}")
            low += faces
        return ", ".join(rows)

    assert f"{worded(tables.injuries)}. If it went out hurt: {worded(tables.injuries_if_hurt)}." in text
    assert "at {}, {} and {} in {}".format(*tables.advances, game.title()) in text


def test_the_manual_has_the_rules_of_the_in_game_reference():
    written = (rules_pages.FOLDER / "campaign.md").read_text(encoding="utf-8")
    assert written == rules_pages.page("campaign"), "run scripts/rules_pages.py"
