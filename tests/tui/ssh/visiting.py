"""A real SSH client on loopback, with just enough of a terminal to read the screen."""

import asyncio
import codecs
import re
from contextlib import asynccontextmanager
from hashlib import sha256

import asyncssh

from tests.tui.driving import PATIENCE
from turfwar_tui.player.settings import FILE

RESTORED = "\x1b[?1049l"

_KEYS = {"enter": "\r", "esc": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
_TOKEN = re.compile(r"\x1b\[([\d;?]*)([a-zA-Z])|(\n)|([^\x00-\x1f]+)|\x1b\].*?\a|[^\x1b]")


async def until(condition, show=lambda: ""):
    try:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"It never happened.\n{show()}") from None


class Screen(asyncssh.SSHClientSession):
    """Every character counts as one column."""

    def __init__(self):
        self.output = self.complaint = self._undrawn = ""
        self.closed = False
        self._rows, self._x, self._y = {}, 0, 0
        self._decode = codecs.getincrementaldecoder("utf-8")().decode

    def connection_made(self, chan):
        self.channel = chan

    def connection_lost(self, exc):
        self.closed = True

    def data_received(self, data, datatype):
        if datatype:
            self.complaint += data.decode()
        else:
            text = self._decode(data)
            self.output += text
            self._undrawn += text

    @property
    def text(self):
        drawn = 0
        while token := _TOKEN.match(self._undrawn, drawn):
            drawn, (numbers, command, newline, words) = token.end(), token.groups()
            if command == "H":
                self._y, self._x = (int(number) - 1 for number in numbers.split(";"))
            elif command == "C":
                self._x += int(numbers)
            elif newline:
                # As a terminal in raw mode does: down, but not back.
                self._y += 1
            elif token[0] == "\r":
                self._x = 0
            elif words:
                row = self._rows.get(self._y, "").ljust(self._x)
                self._rows[self._y] = row[: self._x] + words + row[self._x + len(words) :]
                self._x += len(words)
        self._undrawn = self._undrawn[drawn:]
        return "\n".join(self._rows.get(y, "") for y in range(max(self._rows, default=0) + 1))

    def shows(self, words):
        """Whatever the spacing, and wherever a dialog has broken the line."""
        return words in " ".join(self.text.split()) or words in self._in_dialog()

    def _in_dialog(self):
        return " ".join(" ".join(re.findall("^.{7}│(.{64})│", self.text, re.MULTILINE)).split())

    async def sees(self, *phrases):
        await until(
            lambda: all(map(self.shows, phrases)), lambda: f"{phrases}\n{self.text}\n{self.complaint}"
        )

    async def loses(self, words):
        await until(lambda: not self.shows(words), lambda: self.text)

    def press(self, *keys):
        """Each is a key's name, or else text to type."""
        self.channel.write("".join(_KEYS.get(key, key) for key in keys).encode())

    async def choose(self, label):
        """Clicks a row of a menu."""
        await until(lambda: label in self.text, lambda: f"{label}\n{self.text}")
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if label in row)
        place = f"\x1b[<0;{row.index(label) + 1};{y + 1}"
        self.press(f"{place}M{place}m")

    async def move_up_to(self, label):
        """Moves a menu's cursor, however many rows the form has."""

        def cursor_row():
            return next((y for y, row in enumerate(self.text.split("\n")) if row.lstrip()[:1] == "▸"), None)

        while not self.shows(f"▸ {label}"):
            before = cursor_row()
            self.press("up")
            await until(lambda row=before: cursor_row() not in (row, None), lambda: self.text)

    async def ends(self):
        """The exit status."""
        await until(lambda: self.closed, lambda: self.text)
        return self.channel.get_exit_status()

    def drop(self):
        self.link.abort()


class Door:
    """The way in to a server. Each name has a key of its own."""

    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.keys, self.links = {}, []

    def key(self, name):
        if name not in self.keys:
            self.keys[name] = asyncssh.generate_private_key("ssh-ed25519")
            self.home(name).mkdir(parents=True)
            (self.home(name) / FILE).write_text('pace = "instant"\n')
        return self.keys[name]

    def owner(self, name):
        return f"key-{sha256(self.key(name).public_data).hexdigest()[:32]}"

    def home(self, name):
        return self.folder / "players" / self.owner(name)

    def app(self, name):
        """The app of a player's oldest connection, if the server is in this process."""
        return next(each for each in self.server.lobby.present if each.person.name == name).notify.__self__

    async def connect(self, name, *, guest=False, user=None, host="127.0.0.1", **options):
        usual = {"client_keys": None if guest else [self.key(name)], "client_factory": _Silent}
        link = await asyncssh.connect(
            host, self.port, username=user or name, known_hosts=None, config=None, agent_path=None,
            gss_host=None, x509_trusted_certs=None, **usual | options,
        )  # fmt: skip
        self.links.append(link)
        return link

    async def visit(self, name, sees="Lobby", *, term="xterm-256color", size=(80, 24), env=(), **options):
        link = await self.connect(name, **options)
        _, screen = await link.create_session(Screen, term_type=term, term_size=size, env=env, encoding=None)
        screen.link = link
        if sees:
            await screen.sees(sees)
        return screen

    async def lobby(self, name, **options):
        screen = await self.visit(name, **options)
        await screen.choose("Lobby")
        await screen.sees("Join with a code")
        return screen

    async def run(self, name, command, given="", **options):
        async with await self.connect(name, **options) as link:
            return await link.run(command, input=given or None, stdin=asyncssh.DEVNULL)


class _Silent(asyncssh.SSHClient):
    """Tries keyboard-interactive, as OpenSSH does, but has no answer to any prompt."""

    def kbdint_auth_requested(self):
        return ""


STREETWAR = ("left",)
"""The keys that choose this game on the form of a new table."""


async def open_table(host, *keys):
    """Returns the table's code."""
    await host.choose("Open a table")
    await host.sees("New table")
    host.press(*keys, "enter")
    await host.sees("'s table", "Code")
    return re.search(r"Code (\w+)", host.text)[1]


async def join(guest, code, sees="'s table"):
    await guest.choose("Join with a code")
    await guest.sees("The table's code")
    guest.press(code, "enter")
    await guest.sees(sees)


@asynccontextmanager
async def closing_links(door):
    try:
        yield door
    finally:
        for link in door.links:
            link.abort()


async def start_game(door, *keys, names=("ana", "bo")):
    """Returns the players' screens, once their game has started."""
    players = [await door.lobby(name) for name in names]
    code = await open_table(players[0], *keys)
    for player in players[1:]:
        await join(player, code)
    for player in players:
        player.press("enter")
    for player in players:
        await player.sees("? help")
    return players
