"""`turfwar cards`."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from turfwar_tui.cli import arguments as arg

_UNLISTED = ("flavour", "figure_name", "parts", "traits")


Deck = Annotated[str | None, typer.Option(metavar="ID", help="A deck of Streetwar other than the default.")]


def cards(game: arg.GameId, deck: Deck = None, as_json: arg.Json = False) -> None:
    """List the cards in use, those of your packs included."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from turfwar_rules.content.library import make_setup

    wish = arg.read_wish(game, None, None, None)
    in_use = wish.kit.cards
    if deck is not None:
        in_use = make_setup(wish.game, 2, kit=wish.kit, options={"deck": deck}).cards
    if as_json:
        arg.print_json(in_use)
        return
    console = Console()
    kinds: list[Any] = list(dict.fromkeys(map(type, in_use)))
    for kind in kinds:
        fields = [field for field in kind.__struct_fields__ if field not in _UNLISTED]
        title = str(kind.__struct_config__.tag or "card").title()
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for field in fields:
            table.add_column(
                title if field == "name" else field.replace("_", " ").capitalize(), overflow="fold"
            )
        for card in in_use:
            if type(card) is kind:
                table.add_row(*(Text(_cell(field, getattr(card, field))) for field in fields))
        console.print(table)
    if bearers := _printed_traits(in_use):
        table = Table(
            "Trait", "Cost", "On", "Text", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
        )
        for trait, names in bearers.items():
            table.add_row(*map(Text, (trait.name, str(trait.cost), ", ".join(names), trait.text)))
        console.print(table)
    for footnote in dict.fromkeys(card.footnote for card in in_use if hasattr(card, "footnote")):
        console.print(Text(f" {footnote}"))


def _printed_traits(in_use: Iterable[Any]) -> dict[Any, list[str]]:
    """Each trait that is printed on a card, with the names of the cards that have it."""
    bearers: dict[Any, list[str]] = {}
    for card in in_use:
        for trait in getattr(card, "traits", ()):
            bearers.setdefault(trait, []).append(card.name)
    return bearers


def _cell(field: str, value: Any) -> str:
    if field == "trait":
        return f"{value.name}: {value.text}" if value else ""
    if isinstance(value, tuple):
        return ", ".join(value) or "at once"
    return str(value.describe() if hasattr(value, "describe") else value)
