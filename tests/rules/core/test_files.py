"""What writing leaves of a file's permissions, and what a folder that may not be entered is met with."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from tests.rules.table.playing import new_table
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import write_atomically
from turfwar_tui.drawing.look import own_palettes
from turfwar_tui.player.records import export_record
from turfwar_tui.player.settings import load_settings
from turfwar_tui.ssh.keys import host_key

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes and links")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@posix
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own(tmp_path):
    path, usual = tmp_path / "gang.toml", tmp_path / "usual"
    usual.touch()
    write_atomically(path, b"1")
    assert mode(path) == mode(usual)
    path.chmod(0o640)
    write_atomically(path, b"2")
    assert mode(path) == 0o640
    write_atomically(path, b"3", private=True)
    assert mode(path) == 0o600


@posix
def test_a_link_stays_a_link(tmp_path):
    link, kept = tmp_path / "settings.toml", tmp_path / "dotfile"
    kept.write_bytes(b"old")
    link.symlink_to(kept)
    write_atomically(link, b"new")
    assert (link.is_symlink(), kept.read_bytes()) == (True, b"new")


def test_a_failed_write_leaves_no_draft(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(FileError, match="cannot be written"):
        write_atomically(tmp_path / "folder", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


@pytest.fixture
def locked(tmp_path, monkeypatch):
    """A folder that may not be entered. File modes would not keep root out."""
    folder = tmp_path / "locked"

    def guard(real):
        def guarded(path, **options):
            if folder in path.parents:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return real(path, **options)

        return guarded

    for method in ("stat", "iterdir"):
        monkeypatch.setattr(Path, method, guard(getattr(Path, method)))
    return folder


@pytest.mark.parametrize(
    "use",
    [
        load_settings,
        lambda folder: host_key(folder / "host_key"),
        lambda folder: export_record(new_table("wild").record(), folder),
    ],
    ids=["settings", "host key", "record"],
)
def test_a_locked_folder_is_an_error_with_its_cause(locked, use):
    with pytest.raises(FileError, match=r"cannot be read \(Permission denied\)"):
        use(locked)


def test_a_locked_folder_of_themes_is_reported(locked):
    palettes, problems = own_palettes(locked)
    assert (palettes, [*map(str, problems)]) == ({}, ["themes/: it cannot be read (Permission denied)"])
