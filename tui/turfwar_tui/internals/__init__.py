"""Every use of a library's private parts. tests/tui/test_internals.py fails if an upgrade moves one."""
