"""`turfwar serve`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from turfwar_tui.cli import arguments as arg
from turfwar_tui.cli import complain


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 2222,
    authorized_keys: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Let in only the keys that this file lists.")
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Change a limit, such as connections=20.")
    ] = None,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Host games for anyone with an SSH client."""
    import asyncio
    import logging
    import socket
    import warnings

    with warnings.catch_warnings():
        # asyncssh imports ciphers that cryptography has deprecated.
        warnings.simplefilter("ignore")
        from turfwar_tui.ssh.server import Server

    from turfwar_rules.core.errors import BadRequest
    from turfwar_rules.host.limits import read_limits
    from turfwar_tui.drawing.look import find_palette, theme_names
    from turfwar_tui.player.display import Display
    from turfwar_tui.player.folders import home_folder
    from turfwar_tui.ssh.keys import KeyList

    if theme is not None and not find_palette(theme, {}):
        raise BadRequest(f'A server has no theme "{theme}". Its themes are: {", ".join(theme_names({}))}.')
    if not host.strip():
        raise BadRequest("--host is empty. To listen on every address, say 0.0.0.0.")
    limits = read_limits(arg.read_pairs("--limit", limit))
    key_list = KeyList(authorized_keys) if authorized_keys else None
    if key_list:
        keys, problems = key_list.read()
        for problem in problems:
            complain(str(problem))
        if not keys:
            raise BadRequest(f"{authorized_keys}: it lists no public key, so nobody could log in.")
    display = Display(ascii_only, theme, no_mouse, bool(os.environ.get("NO_COLOR")))
    server = Server(home_folder() / "server", limits, display, key_list)

    def announce(port: int) -> None:
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        print(f"Turfwar is listening on {host}, port {port}. To play:\n\n    ssh -p {port} {name}\n")
        print(f"Host key: {server.key.get_fingerprint()}")
        if key_list:
            print(f"Only the keys in {authorized_keys} can log in.")
        if host in ("127.0.0.1", "::1", "localhost"):
            print("Only this machine can connect. To let others in, add --host 0.0.0.0.")
        print("Ctrl+C stops the server.", flush=True)

    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("turfwar").setLevel(logging.INFO)
    asyncio.run(server.run(host, port, announce))
