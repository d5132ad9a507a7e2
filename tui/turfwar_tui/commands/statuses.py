"""The exit statuses of the local and the SSH commands."""

ILLEGAL = 1
"""A gang or record is well-formed, but against the rules."""
BAD_CALL = 2
CRASHED = 70
SENT_AWAY = 75
"""The server ended the session: try again later."""
INTERRUPTED = 130
