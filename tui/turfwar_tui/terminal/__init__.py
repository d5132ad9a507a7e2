"""From a terminal's bytes to keys, clicks and pastes, in the same way on this machine and over SSH."""
