from turfwar_tui.play import playback
from turfwar_tui.play.playback import Playback


def test_a_late_machine_drops_frames_and_keeps_the_pace(monkeypatch):
    now, waits, drawn, frame = [0.0], [], [], [0]
    monkeypatch.setattr(playback, "monotonic", lambda: now[0])

    def present(update):
        for frame[0] in range(1, 7):
            yield 0.125

    def after(seconds, job):
        waits.append((seconds, job))
        drawn.append(frame[0])
        return lambda: None

    player = Playback(after, present, lambda: player.advance())
    player.inbox.append("a move")
    player.advance()
    for late in (0, 0.25, 0, 0):
        seconds, job = waits.pop()
        now[0] += seconds + late
        job()
    assert (drawn, now[0], player.busy) == ([1, 2, 5, 6], 0.75, False)
