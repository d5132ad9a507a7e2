"""Textual's driver for Linux and macOS, with our own reading of input and our own answers to signals."""

import os
import select
import signal
import sys
import termios
import time
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from turfwar_tui.terminal.reader import InputReader

assert sys.platform != "win32"

_ENDING = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_KILLED_BY = 128
"""A shell's exit status for a signal is this and the signal's number."""
_POLL = 0.1


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        # Textual's handler would start a second thread on the keyboard.
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        self._catch_signals()

    def _catch_signals(self) -> None:
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend, os.getpid())
        for number in _ENDING:
            self._loop.add_signal_handler(number, self._end, number)

    def _end(self, number: int) -> None:
        if not os.isatty(self.fileno):
            _abandon()
        self._app.exit(return_code=_KILLED_BY + number)

    def suspend_job(self) -> None:
        """As Ctrl+Z does: it stops the whole job, with any launcher that waits for this process."""
        self._suspend(-os.getpgrp())

    def _suspend(self, process: int) -> None:
        """Returns in the foreground: at once, if there is no shell that could bring it back."""
        self.suspend_application_mode()
        # With the terminal restored, a signal may simply end the stopped job.
        for number in (signal.SIGTSTP, *_ENDING):
            self._loop.remove_signal_handler(number)
        os.kill(process, signal.SIGTSTP)
        try:
            # In the background, this stops the job again.
            termios.tcdrain(self.fileno)
        except termios.error:
            _abandon()
        self._catch_signals()
        self.resume_application_mode()
        self._app.refresh(layout=True)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Textual would believe COLUMNS and LINES, which do not follow the window."""
        try:
            columns, rows = os.get_terminal_size(self.fileno)
        except OSError:
            columns = rows = 0
        return (columns, rows) if columns and rows else super()._get_terminal_size()

    def _query_in_band_window_resize(self) -> None:
        """A yes would have Textual ask for clicks in pixels, which any change of mouse mode undoes."""

    def _run_input_thread(self) -> None:
        try:
            self._read_keyboard()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def _read_keyboard(self) -> None:
        reader = InputReader()
        while not self.exit_event.is_set():
            deadline = reader.deadline
            patience = _POLL if deadline is None else max(0, min(_POLL, deadline - time.monotonic()))
            if select.select([self.fileno], [], [], patience)[0]:
                messages = reader.feed(self._read(), time.monotonic())
            else:
                messages = reader.expire(time.monotonic())
            for message in messages:
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            _abandon()
        return data


def _abandon() -> None:
    """Every command is stored already, and there is no terminal left to restore."""
    os._exit(_KILLED_BY + signal.SIGHUP)
