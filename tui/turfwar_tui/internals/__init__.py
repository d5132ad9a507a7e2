"""Every use of a library's private parts. tests/tui/internals/ fails if an upgrade moves one."""
