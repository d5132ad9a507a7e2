from collections import Counter
from functools import cache
from string import Formatter

import pytest
from msgspec.structs import replace

from tests.rules.campaign.seasons import finished
from tests.rules.campaign.stage import report, staged
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.commands import Miss, Order
from turfwar_tui.campaign.biography import story
from turfwar_tui.campaign.paper.phrasings import Phrasebook, stock
from turfwar_tui.campaign.paper.stories import MOST_STORIES, editions
from turfwar_tui.drawing.lines import Span, plain

SEASONS = [("mean", 4, 1), ("wild", 4, 2), ("mean", 6, 3), ("wild", 2, 4)]


@cache
def scene_of(game, gangs, seed):
    return finished(game, ("human", *["normal"] * (gangs - 1)), seed).scene


@pytest.mark.parametrize("which", SEASONS)
def test_every_fight_is_reported_and_every_headline_has_a_replay(which):
    for edition in editions(scene_of(*which)):
        assert 0 < len(edition.stories) <= MOST_STORIES
        told = [each.fight for each in edition.stories]
        assert all(fight in told for fight in edition.night.fights)
        assert all(told) or not edition.night.fights


@pytest.mark.parametrize("which", SEASONS)
def test_headlines_hardly_repeat_in_a_season(which):
    headlines = Counter(
        plain(each.headline) for paper in editions(scene_of(*which)) for each in paper.stories
    )
    assert len(headlines) >= 0.95 * headlines.total()


def test_an_old_paper_reads_as_it_did():
    scene = scene_of(*SEASONS[0])
    earlier = replace(scene, nights=scene.nights[:3], outcome=None)
    assert editions(earlier) == editions(scene)[:3]


def test_a_block_that_changes_hands_is_credited_to_its_new_holder():
    scene, checked = scene_of(*SEASONS[0]), 0
    for edition in editions(scene):
        for event in edition.night.news:
            if isinstance(event, ev.BlockTaken):
                fight = edition.night.fights[event.fight]
                texts = [
                    plain([*each.headline, *each.body]) for each in edition.stories if each.fight == fight
                ]
                assert any(scene.gangs[event.seat].name in text for text in texts)
                checked += 1
    assert checked


def test_the_paper_says_who_missed_an_order_or_a_fight():
    season = staged()
    season.submit(0, Order("raid", 3))
    season.submit(None, Miss((1, 2, 3)))
    season.submit(None, Miss((1,)))
    report(season)
    (edition,) = editions(season.scene)
    raid, absence = (plain(each.body) for each in edition.stories)
    assert "a bot stood in" in raid.lower()
    assert absence == "Rats 2, Rats 3 and Rats 4 missed the deadline, and lay low."


def test_a_fighters_story_names_everyone_whom_they_took_out():
    scene = scene_of(*SEASONS[0])
    best = max(scene.gangs[0].fighters, key=lambda each: each.takeouts)
    told = dict(story(scene, best.id))
    fights = [fight for night in scene.nights for fight in night.fights]
    blows = [(fight, blow) for fight in fights for blow in fight.result.blows if blow.by == best.id]
    assert blows
    assert all(fight.find(blow.victim)[1].name in plain(told[fight.night]) for fight, blow in blows)


def test_phrasings_come_in_turn_and_leave_braces_in_names_alone():
    book, choices = Phrasebook(1), stock().lines["held"]
    words = {"gang": Span("{other}", "bold"), "other": "{0}", "block": "{"}
    said = {plain(book.say("held", words)) for _ in choices}
    assert len(said) == len(choices)
    assert "{other} hold {" in said


def test_each_phrasing_asks_only_for_words_that_its_story_has():
    of_fight, of_fighter = {"gang", "other", "block", "score"}, {"fighter", "gang", "block"}
    of_blow = of_fighter | {"victim", "other", "chance", "turn"}
    known = {
        "champions new_leader lead": {"gang", "other", "rep", "gap"},
        "quiet quiet_body absent": set(),
        "stood_in": {"gang"},
        "gone gone_body scar scar_body heir": of_fighter | {"scar", "heir"},
        "nickname giant-killer rampage errands last-standing survivor": of_fighter | {"nickname"},
        "revenge revenge_body long_shot long_shot_body leader_down leader_down_body": of_blow,
        "combo_body broken_body spoils": of_fight | {"rep"},
        "short_handed": of_fight | {"points", "limit"},
        "star star_in_vain": {"fighter", "gang", "count"},
        "crowd": {"count"},
        "refused": {"gang", "rep"},
        "loot stake": {"cash"},
        "prize": {"rep"},
        "quote": {"boss", "words"},
    }
    words = {kind: fields for kinds, fields in known.items() for kind in kinds.split()}
    for kind, phrasings in stock().lines.items():
        asked = {field for each in phrasings for _, field, _, _ in Formatter().parse(each) if field}
        assert asked <= words.get(kind, of_fight), kind
