"""The SSH server: one process, an app for each connection, and one lobby for them all."""
