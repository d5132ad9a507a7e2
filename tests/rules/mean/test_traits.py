"""Each trait, and what makes a list with traits legal."""

import pytest
from msgspec.structs import replace

from tests.rules.mean.sketch import Sketch, modifiers
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import approaches
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.gang import Gang, Member, judge
from turfwar_rules.mean.routes import Planner


@pytest.mark.parametrize(
    ("drawing", "told", "attack", "defence"),
    [
        ("AP", {"A": "+berserker"}, {}, {}),
        ("AP", {"A": "+berserker wounds=1"}, {"wounds": -1, "Berserker": 4}, {}),
        ("AP", {"P": "+berserker wounds=1"}, {}, {"wounds": -1}),
        ("AP", {"A": "+vulture"}, {}, {}),
        ("AP", {"A": "+vulture", "P": "wounds=1"}, {"Vulture": 2}, {"wounds": -1}),
        ("APQ\n..R", {"Q": "+bodyguard", "R": "+bodyguard"}, {}, {"Bodyguard": 2}),
        ("APQ", {"Q": "+bodyguard prone"}, {}, {}),
        ("AP.Q", {"P": "+bodyguard", "Q": "+bodyguard"}, {}, {}),
        ("AP", {"A": "+bodyguard"}, {}, {}),
        ("QAP", {"A": "+brawler"}, {"outnumbered": -1, "Brawler": 1}, {}),
        ("APB\n.CE", {"P": "+brawler"}, {}, {"outnumbered": -3, "Brawler": 2}),
        ("AP", {"A": "+grappler"}, {}, {}),
        ("APB", {"A": "+grappler", "B": "+grappler"}, {}, {"outnumbered": -1, "Grappler": -1}),
        ("APB", {"B": "+grappler prone"}, {}, {"outnumbered": -1}),
        ("AP", {"P": "+doorman"}, {}, {}),
        ("ADP", {"P": "+doorman"}, {}, {"doorway": 1, "Doorman": 2}),
        ("AP", {"A": "+doorman on=^", "P": "on=H"}, {"Doorman": 2}, {}),
        ("AP", {"A": "on=H", "P": "+doorman on=^"}, {}, {"higher": 1, "Doorman": 2}),
        ("AP", {"A": "+bruiser"}, {}, {}),
        ("ADP", {"A": "+bruiser"}, {"Bruiser": 3}, {"doorway": 1}),
        ("AP", {"A": "+roof_rat on=H", "P": "on=^"}, {}, {"higher": 1}),
        ("AP", {"A": "+roof_rat on=^", "P": "+roof_rat on=^"}, {"Roof Rat": 2}, {"Roof Rat": 2}),
        ("AP", {"P": "+slippery"}, {}, {}),
        ("AP", {"P": "+slippery", "mission": "snitch"}, {}, {"Slippery": 2}),
        ("BAP", {"A": "boss +bad_arm"}, {"Bad Arm": -1}, {}),
        ("APB", {"A": "boss +bad_arm"}, {}, {"outnumbered": -1}),
        ("AP", {"P": "boss +glass_jaw"}, {}, {}),
        ("AP", {"P": "boss +glass_jaw wounds=1"}, {}, {"wounds": -1, "Glass Jaw": -2}),
    ],
)
def test_a_trait_is_a_named_modifier_in_melee_when_it_applies(drawing, told, attack, defence):
    preview = Sketch(drawing, opened=True, **told).attack_on("P")
    assert (modifiers(preview.attack), modifiers(preview.defence)) == (attack, defence)


@pytest.mark.parametrize(
    ("drawing", "trait", "x", "expected"),
    [
        ("A.....P", "charger", 5, {"Charger": 3}),
        ("A....P", "charger", 4, {}),
        ("A#..P\n.....", "ambusher", 3, {"Ambusher": 3}),
        ("A..P\n....", "ambusher", 2, {}),
    ],
)
def test_where_the_activation_began_counts_in_the_preview_and_in_the_roll(drawing, trait, x, expected):
    game = Sketch(drawing, A=f"+{trait} actions=2")
    foreseen = approaches.melees(Planner(game.scene))[game.ids["P"]][game.cell(x)]
    (rolled,) = game.move(x).melee("P", 2, 3).told(ev.AttackRolled)
    assert modifiers(foreseen.attack) == modifiers(rolled.attack.attack) == expected


def test_an_ambusher_bursts_through_a_closed_door():
    assert modifiers(Sketch("AD.P", A="+ambusher").do(do.Open(1)).attack_on("P").attack) == {"Ambusher": 3}


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ({"A": "armed +roof_rat on=^"}, {"Roof Rat": 2}),
        ({"A": "armed +roof_rat"}, {}),
        ({"A": "+pitcher"}, {"Pitcher": 1}),
        ({"A": "armed boss +bad_arm"}, {"Bad Arm": -3}),
    ],
)
def test_traits_that_alter_a_throw(told, expected):
    assert modifiers(Sketch("A..P", **told).attack_on("P").attack) == expected


def test_a_bruiser_floors_whoever_it_beats_even_at_a_table_without_knockback():
    game = Sketch("AP.", A="+bruiser", knockback=False).melee("P", 4, 3).do(do.KnockBack())
    assert (game.at("P"), game.told(ev.KnockedProne)) == ((2, 0), [ev.KnockedProne(1, "Bruiser")])


def test_a_bruiser_shoves_nobody_when_it_defends():
    assert Sketch(".AP", P="+bruiser").melee("P", 3, 4).asked == (0, "actions")


@pytest.mark.parametrize("hurdle", "flcd")
def test_a_free_runner_passes_over_what_is_low_but_cannot_stop_on_it(hurdle):
    game = Sketch(f"A{hurdle}.#P", A="+free_runner")
    assert game.offered(do.Move) == {(2, 0)}
    assert Planner(game.scene).within(1) == 0b101
    assert not Sketch(f"A{hurdle}.#P").offered(do.Move)


@pytest.mark.parametrize(("trait", "cost"), [("", 2), ("+free_runner", 1), ("+roof_rat", 1)])
def test_climbers_take_a_ladder_in_one_action(trait, cost):
    game = Sketch("A^#P", A=f"on=H club {trait}")
    assert Planner(game.scene).cost(1) == cost
    assert game.do(do.Climb(1)).spent == ("climb", cost)


@pytest.mark.parametrize(("told", "inches"), [("+sprinter", 13), ("boss +limp", 8)])
def test_pace_sets_the_longest_move(told, inches):
    game = Sketch("A" + "." * 20 + "P", A=told)
    assert max(game.offered(do.Move)) == (inches, 0)
    assert Planner(game.scene).within(1).bit_length() - 1 == inches


def test_a_pitcher_starts_armed_and_stays_armed():
    assert Sketch("A..P", A="+pitcher").throw("P", 1, 1)["A"].missile


def test_slippery_adds_to_the_roll_to_leave():
    game = Sketch(".AP", A="+slippery", P="boss").do(do.LeaveMelee(0), 3, 4)
    assert (modifiers(game.told(ev.LeaveRolled)[0].roll), game.at("A")) == ({"Slippery": 5}, (0, 0))


def test_slippery_is_hard_to_hit_once_it_has_loot():
    game = Sketch("A=.P", A="+slippery", mission="colours").move(1).move(2).end_phase()
    assert modifiers(game.attack_on("A").defence) == {"Slippery": 2}


@pytest.mark.parametrize(("drawing", "actions"), [("A.........B#P", 2), ("A.B#P", 1)])
def test_a_lone_wolf_has_two_actions_only_when_it_rolls_alone(drawing, actions):
    assert Sketch(drawing, A="boss", B="+lone_wolf", command=(1, 1))["B"].actions == actions


def test_a_loudmouth_of_any_rank_sways_for_one_action():
    game = Sketch("A.......PQ", A="wimp +loudmouth")
    assert game.targets(do.Intimidate) == {"P"}
    assert game.do(do.Intimidate(1)).spent == ("intimidate", 1)


def test_an_old_hand_steadies_itself_and_the_friends_near_it():
    game = (
        Sketch("APQ.....RS", A="boss", P="boss wounds=5", Q="+old_hand").melee("P", 6, 1).end_phase(2, 2, 2)
    )
    (test,) = game.told(ev.MoraleRolled)
    assert ([needed for _, _, needed in test.rolls], test.rallied_by) == ([2, 2, 4], (game.ids["Q"],))


def test_every_weapon_but_the_chain_comes_with_a_trait():
    def charge(weapon):
        game = Sketch("A.....P", A=weapon, P="wounds=1", traits=True).move(5)
        return modifiers(game.attack_on("P").attack)

    assert [charge(weapon) for weapon in ("club", "blade", "chain")] == [
        {"Big Swing": 2},
        {"Blood Scent": 1},
        {},
    ]
    game = Sketch("AP", traits=True).melee("P", 6, 1).use_weapon("P", 1, 6)
    assert modifiers(game.told(ev.AttackRolled)[0].attack.attack) == {"Free Hands": 1}


def gang(boss=(), punk=()):
    return Gang(name="G", figures=(Member("Ace", "boss", "fists", boss), Member("Kid", "punk", "club", punk)))


def test_traits_add_their_price_and_a_flaw_pays_for_one():
    cards = GAME.kit().cards
    assert [judge(one, cards, 100).points for one in (gang(), gang(("pitcher",), ("DOORMAN",)))] == [49, 52]
    assert not judge(gang(("bad arm",), ("sprinter",)), cards, 49).problems


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        (gang(("picher",)), 'Ace: there is no trait named "picher". Did you mean "pitcher"?'),
        (gang(("lone wolf",)), "Ace is a Boss, and Lone Wolf is only for a Punk or a Wimp"),
        (gang(punk=("doorman", "Doorman")), "Kid has Doorman more than once"),
        (gang(("doorman", "slippery", "pitcher", "brawler")), "Ace has 4 traits, and may have 3: drop 1."),
        (gang(("limp",), ("doorman",)), "Flaws can only pay for traits: spend 1 more"),
    ],
)
def test_what_makes_traits_illegal(listed, words):
    (problem,) = judge(listed, GAME.kit().cards, 100).problems
    assert words in problem.message


def test_a_table_without_traits_plays_the_printed_game():
    gangs = [gang(("pitcher",)), replace(gang(), name="H")]
    on, off = (GAME.initial(make_setup(GAME, 2, gangs=gangs, options={"traits": on})) for on in (True, False))
    assert [card.name for card in on.figures[0].traits.cards] == ["Pitcher", "Free Hands"]
    assert not any(figure.traits.cards or figure.missile for figure in off.figures)
