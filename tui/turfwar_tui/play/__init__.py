"""What the screens of every game share: playback, the log, hints, replays, tutorials and the summary."""
