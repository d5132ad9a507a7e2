import subprocess
import sys

from turfwar_rules import catalog


def test_a_games_package_of_bots_imports_none_of_its_modules():
    """Else a thinking thread and a screen can each hold the import lock that the other needs."""
    packages = [f"turfwar_rules.bots.{entry.id}" for entry in catalog.GAMES]
    script = f"import sys, {', '.join(packages)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(packages) <= set(loaded)
    assert [name for name in loaded if name.rpartition(".")[0] in packages] == []
