"""The ways in which `turfwar serve` refuses to start. tests/tui/ssh has the rest."""

import socket

import pytest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--limit gangs", '--limit: "gangs" has no value'),
        ("--theme nope", "Its themes are: "),
        ("--host=", "--host is empty"),
        ("--authorized-keys missing", "missing: it cannot be read"),
        ("--authorized-keys junk", "junk: line 1: this is not a public key"),
    ],
)
def test_a_bad_call(turfwar, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "junk").write_text("ssh-ed25519 AAAA")
    run = turfwar(f"serve --port 0 {arguments}")
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_port_in_use(turfwar):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = turfwar("serve --port", taken.getsockname()[1])
    assert run.status == 2
    assert "cannot listen on 127.0.0.1" in run.err
