"""The commands of `ssh HOST COMMAND`, a module a subject. No shell sees them, and none takes a path."""
