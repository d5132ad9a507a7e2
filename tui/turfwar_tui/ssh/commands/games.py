"""`games`, `record` and `standings`."""

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.archive import no_such_game
from turfwar_rules.table.record import encode_record
from turfwar_tui.commands import standings
from turfwar_tui.commands.results import games_text, listed
from turfwar_tui.ssh.commands.call import Call, Command, Misuse, Reply, as_json

_PAGE = 100


def _number(word: str) -> int | None:
    """From 1, and small enough for the store."""
    return int(word) or None if word.isascii() and word.isdecimal() and len(word) < 10 else None


async def _games(call: Call) -> Reply:
    wants_json, public = call.flag("--json"), call.flag("--public")
    lobby, owner = call.lobby, call.login.person().owner
    if public:
        page = _number(call.expect(1)[0]) if call.words else 1
        if page is None:
            raise Misuse
        results = lobby.archive.public(_PAGE, skip=(page - 1) * _PAGE)
        games = [listed(result.game, result.terms) for result in results]
        complaint = f"There may be more on page {page + 1}." if len(games) == _PAGE else ""
    else:
        call.expect(0)
        with lobby.store.transaction():
            saved, damaged = lobby.store.survey(owner)
            waiting = {each.game.id for each in lobby.games.of(owner) if each.waits_for(owner)}
            games = [
                listed(game, lobby.archive.terms(game.id), your_turn=game.id in waiting) for game in saved
            ]
        complaint = "\n".join(map(str, damaged))
    return Reply(as_json(games) if wants_json else games_text(games), complaint)


async def _record(call: Call) -> Reply:
    (word,) = call.expect(1)
    if (number := _number(word)) is None:
        raise no_such_game(word)
    return Reply(encode_record(call.lobby.archive.record(number, call.login.person().owner)).decode())


async def _standings(call: Call) -> Reply:
    wants_json, everything = call.flag("--json"), call.flag("--all")
    owner = call.login.person().owner
    if not call.words:
        shown = standings.standings(call.lobby, owner, everything=everything)
        return Reply(as_json(shown) if wants_json else standings.standings_text(shown))
    (word,) = call.expect(1)
    if (number := _number(word)) is None:
        raise BadRequest(f'"{word}" is not the number of a league. `standings` shows them.')
    league = standings.listed_league(call.lobby, number)
    return Reply(as_json(league) if wants_json else standings.league_text(league))


COMMANDS = (
    Command("games", ("[--json]", "--public [PAGE] [--json]"), _games),
    Command("record", ("NUMBER",), _record),
    Command("standings", ("[--all] [--json]", "LEAGUE_NUMBER [--json]"), _standings),
)
