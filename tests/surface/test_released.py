"""Nothing that a release offered may go. Anything may be added."""

import json
from pathlib import Path

import pytest

from tests.surface import survey
from turfwar_rules import api
from turfwar_tui.cli import commands
from turfwar_tui.player.keymap import ACTIONS, Action

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("v*/surface.json"))

NOT_FIELDS = {"check_symbols"}
"""The survey takes in a view's methods too. These only validated files, and told a bot nothing."""


def offers(words, word):
    return word in words or word in NOT_FIELDS or (word.startswith("=") and survey.ANY_VALUE in words)


def lost(release, now):
    then = json.loads(release.read_bytes())
    gone = {
        subject: [word for word in words if not offers(now.get(subject, ()), word)]
        for subject, words in then.items()
    }
    return {subject: words for subject, words in gone.items() if words}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_all_that_was_released_is_still_there(release):
    assert lost(release, survey.survey()) == {}


def losses_from(change, part):
    """What the guard would newly report after a change, from one part of the survey."""
    before = lost(RELEASES[0], survey.survey([part]))
    change()
    return {
        key: words for key, words in lost(RELEASES[0], survey.survey([part])).items() if key not in before
    }


@pytest.mark.parametrize(
    ("function", "losses"),
    [
        (lambda outcomes, seat, level=0.95: None, None),
        (lambda results, seat: None, ["outcomes=", "outcomes@0"]),
        (lambda outcomes, *, seat: None, ["seat@1"]),
        (lambda outcomes, seat, level: None, ["takes-2"]),
    ],
)
def test_the_guard_allows_only_a_new_argument_that_is_optional(function, losses):
    released = set(survey.arguments(api.win_rate))
    assert sorted(released - set(survey.arguments(function))) == (losses or [])


def test_the_guard_notices_a_name_that_has_gone(monkeypatch):
    losses = losses_from(lambda: monkeypatch.delattr(api, "TurfwarError"), survey.library)
    assert losses["api"] == ["TurfwarError"]


def test_the_guard_notices_a_command_that_has_gone(monkeypatch):
    fewer = [each for each in commands.app.registered_commands if each.callback.__name__ != "replay"]
    losses = losses_from(
        lambda: monkeypatch.setattr(commands.app, "registered_commands", fewer), survey.command_line
    )
    assert "--check" in losses["turfwar replay"]


def test_the_guard_notices_an_action_that_has_gone_but_not_a_new_one(monkeypatch):
    def change():
        monkeypatch.setitem(ACTIONS, "advice", Action(("i",), "Hint", "game"))
        monkeypatch.delitem(ACTIONS, "hint")

    assert losses_from(change, survey.players_files)["key actions"] == ["hint"]
