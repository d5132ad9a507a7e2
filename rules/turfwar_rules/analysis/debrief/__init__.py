"""What there is to say about a finished game. It is all read from the events, and none of it is replayed."""
