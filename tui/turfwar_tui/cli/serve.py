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
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            help="Where to listen, if not on 127.0.0.1. It can be repeated: 0.0.0.0 lets other machines in "
            "by IPv4, and :: by IPv6.",
        ),
    ] = None,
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
    import time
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
    from turfwar_tui.ssh.authorized_keys import AuthorizedKeys

    if theme is not None and not find_palette(theme, {}):
        raise BadRequest(f'A server has no theme "{theme}". Its themes are: {", ".join(theme_names({}))}.')
    hosts = host or ["127.0.0.1"]
    if not all(map(str.strip, hosts)):
        raise BadRequest("--host is empty. To listen on every address, say 0.0.0.0.")
    limits = read_limits(arg.read_pairs("--limit", limit))
    keys = AuthorizedKeys(authorized_keys, complain) if authorized_keys else None
    if keys:
        now = time.time()
        keys.reload(now)
        if all(listed.has_expired(now) for listed in keys.listed):
            raise BadRequest(f"{authorized_keys}: it lets in no public key, so nobody could log in.")
    display = Display(ascii_only, theme, no_mouse, bool(os.environ.get("NO_COLOR")))
    server = Server(home_folder() / "server", limits, display, keys)

    def announce(port: int) -> None:
        name = socket.gethostname() if {"0.0.0.0", "::"} & {*hosts} else hosts[0]
        print(f"Turfwar is listening on {' and '.join(hosts)}, port {port}. To play:\n")
        print(f"    ssh -p {port} {name}\n")
        print(f"Host key: {server.key.get_fingerprint()}")
        if keys:
            print(f"Only the keys in {authorized_keys} can log in.")
        if {*hosts} <= {"127.0.0.1", "::1", "localhost"}:
            print("Only this machine can connect. To let others in, add --host 0.0.0.0 --host ::")
        print("Ctrl+C stops the server.", flush=True)

    logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("turfwar").setLevel(logging.INFO)
    asyncio.run(server.run(hosts, port, announce))
