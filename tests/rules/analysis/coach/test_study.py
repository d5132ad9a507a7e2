import pickle
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.rules.analysis.coach.lapses import missed_combo
from tests.rules.analysis.coach.test_trials import last_blow
from tests.rules.table.playing import asked, new_table, play_until
from turfwar_rules.analysis.coach.choices import choices, runs
from turfwar_rules.analysis.coach.study import Study, finish
from turfwar_rules.analysis.coach.swings import reckon
from turfwar_rules.analysis.coach.tutors import tutor_of
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.mean import commands as mean
from turfwar_rules.table.record import Entry, read_record
from turfwar_rules.table.timeline import Frame
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.odds import wound_chance

RELEASED = Path(__file__).parents[3] / "fixtures/v1/played/records"


@pytest.mark.parametrize(("faces", "won"), [((9, 1), 1), ((1, 9), 0)])
def test_luck_is_what_the_dice_did_beyond_their_odds(faces, won):
    game = last_blow().move(1)
    before, fight = Frame(None, game.state), do.Fight(game.ids["P"])
    after = Frame(Entry(1, "command", 0, fight, faces), game.do(fight, *faces).state)
    [step] = reckon("wild", [before, after])
    assert step.chances == (won, 1 - won)
    assert step.luck[0] == pytest.approx(won - wound_chance(3), abs=0.1)


def test_the_swings_cover_the_game_and_add_up_to_its_result():
    study = Study(missed_combo()[0])
    course = finish(study.course())
    assert [swing.start for swing in course.swings] == [0, *(swing.end for swing in course.swings[:-1])]
    assert course.swings[-1].end == len(study.frames) - 1
    for seat in (0, 1):
        assert course.chances[0][seat] + sum(course.shares(seat)) == pytest.approx(course.chances[-1][seat])
    assert course.shares(0)[2] == pytest.approx(-course.shares(1)[2])
    assert course.shares(0)[2] != 0


def test_an_activation_is_not_told_as_the_chore_before_it():
    frames = play_until(
        new_table("mean", seed=1), lambda table: table.timeline.state.turn == 3
    ).timeline.frames
    kinds = [
        {type(frame.entry.command) for frame in frames[start + 1 : end + 1]}
        for start, end in runs(tutor_of("mean"), frames)
    ]
    assert {frozenset(each) for each in kinds if mean.Assign in each} == {frozenset([mean.Assign])}
    assert any(each > {mean.Activate} for each in kinds)


def test_a_planted_blunder_comes_first_wherever_the_jobs_are_run():
    record, seq = missed_combo()
    here, task, result = finish(Study(record).mistakes(0)), Study(record).mistakes(0), None
    assert here[0].step < seq <= here[0].step + len(here[0].commands)
    with pytest.raises(StopIteration) as end:  # noqa: PT012
        while True:
            result = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(task.send(result).work))()))
    assert end.value.value == here


def test_a_move_and_its_attack_are_one_choice_unless_a_stand_in_made_it():
    table = play_until(new_table(), asked("attacking"))
    frames = play_until(table, lambda table, seq=table.seq: table.seq > seq).timeline.frames
    last = list(choices(tutor_of("wild"), frames, 0))[-1]
    assert last.commands == (frames[-2].entry.command, frames[-1].entry.command)
    stood_in = [frame._replace(entry=replace(frame.entry, by="stand-in")) for frame in frames]
    assert not list(choices(tutor_of("wild"), stood_in, 0))


def test_it_waits_for_the_end_of_a_game_between_people():
    alone, shared = (
        play_until(new_table(seats=seats), asked("moving")) for seats in ("human,easy", "human,human")
    )
    assert finish(Study(alone.record()).course()).swings
    with pytest.raises(BadRequest, match="until the game is over"):
        Study(shared.record())


@pytest.mark.parametrize("name", ["wild-conceded", "mean-conceded", "streetwar-conceded"])
def test_it_studies_a_game_of_the_first_release(name):
    study = Study(read_record(RELEASED / f"{name}.jsonl"))
    course = finish(study.course())
    assert "Concede" in [swing.words for swing in course.swings]
    assert len(course.chances) == len(study.frames)
    assert all(suspect.choice.seat == 1 for suspect in next(study.mistakes(1)).work())
