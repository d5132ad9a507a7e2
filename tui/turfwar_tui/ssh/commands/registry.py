"""The list of commands."""

from collections.abc import Callable

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import tidy
from turfwar_tui.ssh.commands import account, games, gangs
from turfwar_tui.ssh.commands.call import Call, Misuse, Reply

COMMANDS = (*gangs.COMMANDS, *games.COMMANDS, *account.COMMANDS)

USAGE = "This is a Turfwar server. Connect with no command to play, or give one of these:\n" + "".join(
    f"  {command.name} {form}".rstrip() + "\n" for command in COMMANDS for form in command.forms
)

_LONGEST_LINE = 500


async def obey(line: str, call_with: Callable[[list[str]], Call]) -> Reply:
    words = tidy(line[:_LONGEST_LINE]).removeprefix("turfwar ").split()
    folded = [word.casefold() for word in words]
    if folded[:1] in (["help"], ["-h"]) or "--help" in words:
        return Reply(USAGE)
    matching = [each for each in COMMANDS if folded[: len(each.name.split())] == each.name.split()]
    if not matching:
        raise BadRequest(f"There is no such command.\n{USAGE.rstrip()}")
    command = max(matching, key=lambda each: len(each.name))
    try:
        return await command.run(call_with(words[len(command.name.split()) :]))
    except Misuse as error:
        raise BadRequest(f"That is no form of `{command.name}`.\n{USAGE.rstrip()}") from error
