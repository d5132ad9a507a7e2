"""What a server's folder holds beside its database."""

HOST_KEY = "host_key"
PLAYERS = "players"
"""A folder an owner."""
