"""Reading and writing the TOML files that people edit, with errors that name the place."""

import codecs
import os
import re
import stat
import tomllib
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import printable

T = TypeVar("T")

MAX_BYTES = 1_000_000
MAX_DEPTH = 8

_TOO_DEEP = f"it nests more than {MAX_DEPTH} levels deep"
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|' r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*",
    re.S,
)
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}")


def decode_text(data: bytes, source: str) -> str:
    """Text as UTF-8, UTF-16 or Windows-1252, with Unix line ends."""
    if len(data) > MAX_BYTES:
        raise FileError(source, "", "it is larger than the limit of 1 MB")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise FileError(source, "", "it is not a text file")


def exists(path: Path) -> bool:
    """Where `Path.exists` would raise, as in a folder that may not be entered, this names the cause."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise FileError(str(path), "", f"it cannot be read ({error.strerror})") from error
    return True


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, so that a huge file is refused without being read."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise FileError(str(path), "", f"it cannot be read ({error.strerror})") from error


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path, MAX_BYTES), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """A TOML document, with control characters removed from its strings."""
    # The parser would take minutes over one key of very many dotted parts.
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("_", text)):
        raise FileError(source, "", _TOO_DEEP)
    try:
        document: dict[str, Any] = _cleaned(tomllib.loads(text), source, 0)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).removesuffix(")").partition(" (at ")
        raise FileError(source, place, f"this is not valid TOML ({cause})") from error
    except RecursionError as error:
        raise FileError(source, "", _TOO_DEEP) from error
    except ValueError as error:
        raise FileError(source, "", "it holds a number that is too long to read") from error
    return document


def _cleaned(value: Any, source: str, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise FileError(source, "", _TOO_DEEP)
    if isinstance(value, str):
        return "\n".join(map(printable, value.split("\n")))
    if isinstance(value, list):
        return [_cleaned(item, source, depth + 1) for item in value]
    if isinstance(value, dict):
        return {printable(key): _cleaned(item, source, depth + 1) for key, item in value.items()}
    return value


def convert(document: Any, kind: type[T], source: str) -> T:
    """A parsed document as a typed value."""
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        # People count entries from 1.
        place = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path.strip(".`"))
        raise FileError(source, place.replace(".", ", "), cause.replace("`", "")) from error


def load_data(package: str, name: str, kind: type[T]) -> T:
    """A TOML file shipped in a package's `data` folder."""
    text = files(package).joinpath("data", *name.split("/")).read_text(encoding="utf-8")
    return convert(tomllib.loads(text), kind, name)


def load_folder(package: str, folder: str, kind: type[T]) -> tuple[T, ...]:
    """Every TOML file in a folder of a package's data, in order of file name."""
    names = sorted(entry.name for entry in files(package).joinpath("data", folder).iterdir())
    return tuple(load_data(package, f"{folder}/{name}", kind) for name in names if name.endswith(".toml"))


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Leaves either the old file or the whole new one, whatever happens.

    A file keeps its permissions and a link stays a link. A `private` file can be read by its owner alone.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if not private and target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(str(path), "", f"it cannot be written ({error.strerror})") from error
    finally:
        with suppress(OSError):
            draft.unlink()
