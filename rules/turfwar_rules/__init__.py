"""The rules of the three games, as a library with no user interface. See docs/library.md."""
