"""`games` and `record`."""

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Outcome
from turfwar_rules.storage.summaries import source_of
from turfwar_rules.table.record import encode_record
from turfwar_tui.ssh.commands.call import Call, Command, Reply


async def _games(call: Call) -> Reply:
    call.expect(0)
    games, damaged = call.lobby.store.survey(call.login.person().owner)
    lines = [f"{'Number':>6}  {'Game':<9}  {'State':<10}  Players"]
    for game in games:
        state = "finished" if isinstance(game.pending, Outcome) else "unfinished"
        names = ", ".join(player.name for player in game.players)
        lines.append(f"{game.id:>6}  {game.game:<9}  {state:<10}  {names}")
    return Reply("\n".join(lines) + "\n", "\n".join(map(str, damaged)))


async def _record(call: Call) -> Reply:
    (number,), store = call.expect(1), call.lobby.store
    games, damaged = store.survey(call.login.person().owner)
    saved = next((game for game in games if str(game.id) == number), None)
    if saved is None:
        for problem in damaged:
            if problem.source == source_of(number):
                raise problem
        raise BadRequest(f'You have no game numbered "{number}". `games` shows yours.')
    if not isinstance(saved.pending, Outcome):
        raise BadRequest("A record holds every secret, so it waits until the game is over.")
    return Reply(encode_record(store.resume(saved.id).record()).decode())


COMMANDS = (Command("games", ("",), _games), Command("record", ("NUMBER",), _record))
