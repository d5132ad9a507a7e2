"""`link`, `keys` and `account delete`."""

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import fold
from turfwar_rules.host.limits import duration
from turfwar_tui.commands.accounts import day, timestamp
from turfwar_tui.ssh.commands.call import Call, Command, Misuse, Reply, as_json, way_back


async def _link(call: Call) -> Reply:
    wants_json, accounts = call.flag("--json"), call.accounts
    if any(word.startswith("--") for word in call.words):
        raise Misuse
    if call.words:
        news = accounts.redeem(" ".join(call.words), call.login.address, call.login.credential())
        linked = {"name": call.login.person().name, "notes": news}
        return Reply(as_json(linked) if wants_json else "\n".join(news) + "\n")
    person = call.login.person()
    code, expires = accounts.link_code(person)
    if wants_json:
        return Reply(as_json({"code": code, "expires": timestamp(expires)}), way_back(person))
    life = duration(call.lobby.limits.link_seconds)
    text = (
        f"Within {life}, run this with the key that you want to add:\n\n    ssh HOST link {code}\n\n"
        f'It works once. Whoever uses it becomes "{person.name}", so keep it to yourself.\n'
    )
    return Reply(text, way_back(person))


async def _keys(call: Call) -> Reply:
    wants_json = call.flag("--json")
    call.expect(0)
    person = call.login.person()
    credentials = call.accounts.store.credentials(person.owner)
    if wants_json:
        rows = [
            {
                "key": each.label,
                "added": each.added and timestamp(each.added),
                "used": each.used and timestamp(each.used),
                "current": each.id == person.credential,
            }
            for each in credentials
        ]
        return Reply(as_json(rows))
    lines = [f"{'Key':<50}  {'Added':<10}  Last used"]
    for each in credentials:
        used = "now" if each.id == person.credential else day(each.used, "-")
        lines.append(f"{each.label:<50}  {day(each.added, '-'):<10}  {used}")
    return Reply("\n".join(lines) + "\n")


async def _remove_key(call: Call) -> Reply:
    if not (label := " ".join(call.words)):
        raise Misuse
    person = call.login.person()
    found = [each for each in call.accounts.store.credentials(person.owner) if each.label == label]
    if not found:
        raise BadRequest(f'You have no key "{label[:80]}". `keys` shows yours.')
    for credential in found:
        call.accounts.remove_key(person, credential)
    return Reply(f"Removed: {label}.\n")


async def _delete(call: Call) -> Reply:
    person, typed = call.login.person(), " ".join(call.words)
    if fold(typed) != fold(person.name):
        raise BadRequest(
            f'This deletes all that you have here, for good. Give your nickname, "{person.name}".'
        )
    call.accounts.delete(person.owner, "Your account has been deleted.")
    return Reply("Your account has been deleted.\n")


COMMANDS = (
    Command("link", ("[--json]", "CODE"), _link),
    Command("keys", ("[--json]",), _keys),
    Command("keys remove", ("FINGERPRINT",), _remove_key),
    Command("account delete", ("NICKNAME",), _delete),
)
