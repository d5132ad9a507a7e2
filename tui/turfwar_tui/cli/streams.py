"""Standard output and error, made so that a reader who has left never changes the exit status."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, Any, TextIO

from turfwar_rules.core.errors import FileError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_READER_LEFT = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL if sys.platform == "win32" else errno.EPIPE)
_OUTPUT = 1


class _Outlet(io.FileIO):
    """After its first failure it drops what it is given. Only lost output is worth an error."""

    _failed = False

    def write(self, data: "ReadableBuffer", /) -> Any:
        if not self._failed:
            try:
                return super().write(data)
            except OSError as error:
                self._failed = True
                if self.fileno() == _OUTPUT and error.errno not in _READER_LEFT:
                    cause = f"it cannot be written ({error.strerror})"
                    raise FileError("standard output", "", cause) from error
        return memoryview(data).nbytes


def prepare_streams() -> None:
    _fill_closed_descriptors()
    sys.stdout = _prepared(sys.stdout, sys.__stdout__)
    sys.stderr = _prepared(sys.stderr, sys.__stderr__)


def _fill_closed_descriptors() -> None:
    """Or else the next file to be opened would take the number, and a worker would print into it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _prepared(stream: TextIO | None, original: TextIO | None) -> TextIO:
    if stream is None:
        return io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "backslashreplace")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream is not original or stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    by_line = stream.line_buffering or stream.write_through
    return io.TextIOWrapper(outlet, stream.encoding, "backslashreplace", line_buffering=by_line)
