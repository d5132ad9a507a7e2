"""Players, the lobby, tables in play and bot seats, with no screen and no socket."""
