"""`turfwar odds`."""

from typing import Annotated

import typer

from turfwar_tui.cli import arguments as arg

app = typer.Typer(help="Work out the exact odds of an attack.")

_LIMIT = 100
_RANKS = "boss, warchief, punk or wimp."


def _number(text: str) -> object:
    return typer.Option(min=-_LIMIT, max=_LIMIT, metavar="N", help=text)


@app.command()
def wild(
    attack: Annotated[int, _number("Fight or Throw, with its modifiers.")],
    dodge: Annotated[int, _number("The defender's Dodge.")],
    as_json: arg.Json = False,
) -> None:
    """The chance to wound in Wild in the Streets."""
    from turfwar_rules.wild.odds import wound_chance

    chance = wound_chance(attack - dodge)
    if as_json:
        arg.print_json({"wound": chance})
    else:
        print(f"d10{attack:+} against d10{dodge:+} wounds {chance:.2%} of the time.")


@app.command()
def mean(
    attacker: Annotated[str, typer.Option(metavar="RANK", help=_RANKS)],
    defender: Annotated[str, typer.Option(metavar="RANK", help=_RANKS)],
    attacker_mod: Annotated[int, _number("The sum of the attacker's modifiers.")] = 0,
    defender_mod: Annotated[int, _number("The sum of the defender's modifiers.")] = 0,
    as_json: arg.Json = False,
) -> None:
    """The chance of each result of a melee in Mean Streets."""
    from turfwar_rules import catalog
    from turfwar_rules.core.errors import BadRequest
    from turfwar_rules.core.text import find_named
    from turfwar_rules.mean.cards import RankCard, ranks
    from turfwar_rules.mean.odds import melee_odds

    def rank(flag: str, name: str) -> RankCard:
        if card := find_named(name, ranks(catalog.load("mean").kit().cards)):
            return card
        raise BadRequest(f'{flag}: there is no rank "{name}". Choose {_RANKS}')

    odds = melee_odds(rank("--attacker", attacker), rank("--defender", defender), attacker_mod, defender_mod)
    if as_json:
        arg.print_json(odds)
        return
    print("The loser is     beaten  doubled  tripled      all")
    for side, wins in (("Attacker wins", odds.attacker_wins), ("Defender wins", odds.defender_wins)):
        print(f"{side} {wins.beaten:>9.1%}{wins.doubled:>9.1%}{wins.tripled:>9.1%}{wins.any:>9.1%}")
    print(f"Tie{odds.tie:>47.1%}")
