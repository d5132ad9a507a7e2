"""`turfwar cards`."""

from typing import Annotated, Any

import typer

from turfwar_tui.cli import arguments as arg

_UNLISTED = ("flavour", "figure_name")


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
                table.add_row(*(Text(_cell(getattr(card, field))) for field in fields))
        console.print(table)
    for footnote in dict.fromkeys(card.footnote for card in in_use if hasattr(card, "footnote")):
        console.print(Text(f" {footnote}"))


def _cell(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "at once"
    return str(value.describe() if hasattr(value, "describe") else value)
