"""`turfwar replay`."""

from pathlib import Path
from typing import Annotated

import typer

from turfwar_tui.cli import arguments as arg


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game's record.")],
    check: Annotated[bool, typer.Option("--check", help="Verify the record instead of showing it.")] = False,
    as_json: arg.Json = False,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Watch a recorded game, or check that it follows the rules."""
    from turfwar_rules import catalog
    from turfwar_rules.core.errors import BadRequest
    from turfwar_rules.core.game import Outcome
    from turfwar_rules.core.text import counted, tidy
    from turfwar_rules.table.audit import IllegalRecord, audit, unjudged
    from turfwar_rules.table.record import read_record

    if as_json and not check:
        raise BadRequest("--json goes with --check.")
    record = read_record(file)
    game = record.header.game
    try:
        timeline = audit(record, str(file))
    except IllegalRecord as error:
        if as_json:
            arg.print_json({"game": game, "legal": False, "problems": [{"message": str(error)}]})
        raise
    if not check:
        from turfwar_tui.cli.launch import launch

        launch(lambda app: app.replay(record), ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)
        return
    pending = timeline.pending
    finished = isinstance(pending, Outcome)
    winners = pending.winners if isinstance(pending, Outcome) else ()
    scores = timeline.game.standing(timeline.state).scores
    trusted = len(unjudged(record))
    if as_json:
        report = {"game": game, "finished": finished, "winners": winners, "scores": scores}
        arg.print_json(report | {"unjudged": trusted} if trusted else report)
        return
    moves = counted(len(record.entries) - 1, "command")
    print(
        f"A legal, {'finished' if finished else 'unfinished'} game of {catalog.listing(game).title}: {moves}."
    )
    for seat, player in enumerate(record.header.players):
        print(f"{scores[seat]:>5}  {tidy(player.name)}{' (winner)' if seat in winners else ''}")
    if trusted:
        part = (
            "It was" if trusted == len(record.entries) else f"{trusted} of {len(record.entries)} entries were"
        )
        print(f"{part} played under older rules. Of that play, only the order of turns could be checked.")
