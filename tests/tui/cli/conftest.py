import json
import sys
from typing import NamedTuple

import pytest

from turfwar_tui.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def turfwar(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, with a home folder of its own."""
    monkeypatch.setenv("TURFWAR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["turfwar", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as end:
            main()
        return Run(end.value.code or 0, *capsys.readouterr())

    return run
