"""The records that a player exports."""

from itertools import count
from pathlib import Path

from turfwar_rules.core.files import exists
from turfwar_rules.table.record import Record, encode_record, write_record


def export_record(record: Record, folder: Path) -> Path:
    """Writes a record under `records`, over no other file."""
    paths = (folder / "records" / f"{record.header.game}-{number}.jsonl" for number in count(1))
    path = next(path for path in paths if not exists(path))
    write_record(path, encode_record(record))
    return path
