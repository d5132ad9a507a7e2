"""The terminal of this machine."""

import sys

from textual.driver import Driver


def local_driver() -> type[Driver] | None:
    """The driver for this machine's terminal, where the stock one needs mending."""
    if sys.platform == "win32":
        return None

    import codecs
    import os
    import select

    from textual._xterm_parser import XTermParser
    from textual.drivers.linux_driver import LinuxDriver

    class SturdyDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            """Ignores bytes that are not UTF-8, and ends the process if the terminal goes away."""
            parser = XTermParser(False)
            decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
                    try:
                        data = os.read(self.fileno, 4096)
                    except OSError:
                        data = b""
                    if not data:
                        # Every command is stored already, and there is no terminal left to restore.
                        os._exit(129)
                    # The parser takes an empty string for the end of its input.
                    for event in parser.feed(text) if (text := decode(data)) else ():
                        self.process_message(event)
                for event in parser.tick():
                    self.process_message(event)

    return SturdyDriver
