"""Which lines of the file let a key in. None lets in a key that OpenSSH 9.2's sshd keeps out."""

import time
from datetime import UTC, datetime

import asyncssh
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turfwar_tui.ssh.authorized_keys import AuthorizedKeys
from turfwar_tui.ssh.connection import peer_address
from turfwar_tui.ssh.key_line import Rights, read_line

KEY = asyncssh.generate_private_key("ssh-ed25519")
PUBLIC = KEY.export_public_key().decode().strip()
NOW = datetime(2030, 6, 15, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def judge(tmp_path):
    def verdict(text, address="192.0.2.7"):
        path, problems = tmp_path / "keys", []
        path.write_text(text.replace("KEY", PUBLIC), encoding="utf-8")
        keys = AuthorizedKeys(path, problems.append)
        keys.reload(NOW)
        keys.reload(NOW)
        rights = keys.rights(KEY, peer_address(address), NOW)
        return rights, [problem.removeprefix(f"{path}: ") for problem in problems]

    return verdict


@pytest.mark.parametrize(
    "text",
    [
        "KEY",
        "\ufeff# Friends\r\n\r\n \tKEY\tZoë's \"laptop, from=home\r\n",
        'From="192.0.2.7"\tKEY',
        'FROM="198.51.100.1,192.0.2.0/24" KEY',
        'from="example.com,192.0.2.?,!192.0.2.8" KEY',
        'from="198.51.100.1" KEY\nKEY',
        'expiry-time="203006151200Z" KEY',
        'Expiry-Time="20300617" KEY',
        'no-X11-forwarding,NO-PORT-FORWARDING,environment="A=b, \\"c\\"",permitopen="a:1" KEY',
        "restrict,pty KEY",
        "verify-required KEY",
    ],
)
def test_a_key_that_is_let_in(judge, text):
    assert judge(text) == (Rights(), [])


@pytest.mark.parametrize(
    ("options", "address"),
    [
        *((f'{word}="198.51.100.1"', "192.0.2.7") for word in ("from", "From", "FROM")),
        ('from="192.0.2.*,!192.0.2.7"', "192.0.2.7"),
        ('from="*,!192.0.2.0/24"', "::ffff:192.0.2.7"),
        ('from="*,!FE80:0::1"', "fe80::1%eth0"),
        ('from="0.0.0.0/0"', "2001:db8::1"),
        ('from="192.0.2.7"', "192.0.2.70"),
    ],
)
def test_a_key_from_the_wrong_address(judge, options, address):
    assert judge(f"{options} KEY", address) == (None, [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('form="192.0.2.7"', 'there is no option "form". Did you mean "from"?'),
        ('from="192.0.2.7",no-ptty', 'there is no option "no-ptty"'),
        ("from=192.0.2.7", "from needs a value in straight double quotes"),
        ("from=“192.0.2.7”", "from needs a value in straight double quotes"),
        ('from="192.0.2.7"x', "from needs a value"),
        ('from="192.0.2.7', "an unclosed quote"),
        ('no-pty, from="192.0.2.7"', "a stray space"),
        ('from="*",from="*"', "from is given twice"),
        ('from="192.0.2.7/24"', "is not an address, or a network"),
        ('from="192.0.2.0/255.255.255.0"', "is not an address"),
        ('from="*,!192.0.2.07"', "is not an address"),
        ('from="*, !192.0.2.7"', "is not an address"),
        ('environment="x"', '"x" is no value for environment'),
        ('from="*,"', "an empty pattern"),
        ('from="*.example.com"', "Host names are not looked up"),
        ('from="!198.51.100.1"', "from allows no address"),
        ('pty="yes"', "pty takes no value"),
        ("Cert-Authority", "certificates"),
        ('principals="ana"', "certificates"),
        ('expiry-time="2031-01-01"', "is not a date"),
        ('expiry-time="20311301"', "is not a date"),
        ('expiry-time="20300615115959Z"', "has expired"),
        ('EXPIRY-TIME="20200101",expiry-time="20400101"', "has expired"),
    ],
)
def test_a_key_that_is_kept_out_and_reported_once(judge, options, cause):
    rights, (problem,) = judge(f"# Friends\n{options} KEY")
    assert (rights, problem.startswith("line 2: this key "), cause in problem) == (None, True, True), problem


@pytest.mark.parametrize(
    ("options", "rights"),
    [
        ("No-Pty", Rights(terminal=False)),
        ("pty,restrict", Rights(terminal=False)),
        ('Command="gang export \\"A, B\\""', Rights(command='gang export "A, B"')),
        ('command=""', Rights(command="")),
    ],
)
def test_a_key_with_fewer_rights(judge, options, rights):
    assert judge(f"{options} KEY\nKEY") == (rights, [])


def test_a_bad_line_spoils_no_other(judge):
    assert judge("ssh-ed25519 AAAA\nKEY") == (Rights(), ["line 1: this is not a public key"])


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be set.")
def test_an_expiry_without_z_is_in_the_servers_time_zone(monkeypatch):
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "EAST-3")
            time.tzset()
            assert read_line(f'expiry-time="203006151500" {PUBLIC}').expires == NOW
    finally:
        time.tzset()


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.text('abFROM=",\\ *!/.:01', min_size=1).filter(lambda text: text.strip(", ")))
def test_nothing_that_is_not_understood_is_passed_over(junk):
    with pytest.raises(ValueError, match="kept out"):
        read_line(f"no-pty,x{junk} {PUBLIC}")
