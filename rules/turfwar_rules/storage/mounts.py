"""Whether a file is on another machine's disk, where SQLite's write-ahead log is not safe."""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")

_NETWORKED = frozenset(
    ("nfs", "nfs4", "cifs", "smb3", "afs", "ceph", "lustre", "9p", "fuse.sshfs", "fuse.glusterfs")
)


def is_networked(path: Path) -> bool:
    """Linux lists its mounts, and Windows names a share by its server. Elsewhere the answer is no."""
    path = Path(os.path.realpath(path))
    try:
        rows = [line.split(" ") for line in os.fsdecode(MOUNTS.read_bytes()).splitlines()]
    except OSError:
        return path.drive.startswith("\\\\")
    kinds = {Path(_unescaped(row[1])): row[2] for row in rows if len(row) > 2}
    return next((kinds[folder] for folder in path.parents if folder in kinds), "") in _NETWORKED


def _unescaped(folder: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), folder)
