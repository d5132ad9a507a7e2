"""One whole game, against tests/rules/contract/playthroughs/wild.txt."""

from tests.rules.contract.golden import check_golden
from turfwar_rules.content.library import make_setup
from turfwar_rules.street.grid import inches
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME


def summed(roll):
    modifiers = "".join(f" {modifier.amount:+} {modifier.name}" for modifier in roll.modifiers)
    return f"{roll.total} ({'+'.join(map(str, roll.faces))}{modifiers})"


def tell(event, state):
    scene = state.scene
    gangs = [crew.name for crew in scene.setup.crews]
    names = [f"{figure.name} {'abcdef'[figure.seat]}{figure.mark}" for figure in scene.figures]

    def at(cell):
        return "{},{}".format(*scene.setup.board.grid.xy(cell))

    match event:
        case ev.TurnStarted(turn):
            return f"\nTurn {turn}, score {scene.scores}"
        case ev.EventAdded(seat, card):
            return f"{gangs[seat]} add {card}"
        case ev.CardDrawn(_, figures):
            return f"Drawn: {scene.figures[figures[0]].card.name}"
        case ev.EventDrawn(_, card):
            return f"Drawn: {card}"
        case ev.EventPlayed(seat, card, target):
            return f"  {gangs[seat]} play {card}" + ("" if target is None else f" on {names[target]}")
        case ev.EventDiscarded(seat, card):
            return f"  {gangs[seat]} discard {card}"
        case (
            ev.Placed(figure, cell)
            | ev.Emerged(figure, cell)
            | ev.Hid(figure, cell)
            | ev.Boarded(figure, cell)
        ):
            return f"  {names[figure]} {type(event).__name__.lower()} at {at(cell)}"
        case ev.Moved(figure, pace, path, halves):
            return f"  {names[figure]} {pace}s" + (f" {inches(halves)} to {at(path[-1])}" if halves else "")
        case ev.AttackResolved(attack, wounds):
            dice = f"{summed(attack.attack)} v {summed(attack.dodge)}"
            return f"    {attack.kind} at {names[attack.defender]}: {dice}, {'hit' if wounds else 'miss'}"
        case ev.StrayRolled(face, victim):
            return f"    stray die {face}" + ("" if victim is None else f", at {names[victim]}")
        case ev.Dodged(figure, attack, dodge, hit):
            return f"    {summed(attack)} v {summed(dodge)}, {'hit' if hit else 'miss'}"
        case (
            ev.Countered(figure, trait)
            | ev.Shoved(figure, trait)
            | ev.FollowedUp(figure, trait)
            | ev.Mended(figure, trait)
        ):
            return f"    {names[figure]} uses {trait}"
        case ev.Wounded(figure, left) | ev.Healed(figure, left):
            return f"    {names[figure]} {type(event).__name__.lower()}, {left} left"
        case ev.TakenOut(figure, _, points):
            return f"    {names[figure]} is out, for {points} points"
        case ev.Ended(outcome):
            winners = " and ".join(gangs[seat] for seat in outcome.winners)
            return f"\n{winners} win, score {outcome.scores}: {outcome.reason}"
    return None


def test_a_seeded_game_goes_as_its_golden_file_tells():
    boot_party, _, bottle_bank, _ = GAME.kit().gangs
    check_golden(GAME, make_setup(GAME, 2, gangs=(boot_party, bottle_bank)), 2, 1, tell)
