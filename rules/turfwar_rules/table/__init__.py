"""A game in progress: seats, undo, subscribers, records and the store."""
