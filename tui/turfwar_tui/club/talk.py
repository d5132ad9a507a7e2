"""What is said at a table or in the lobby, as lines."""

from turfwar_rules.host.chat import Chat, Remark
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.drawing.look import side
from turfwar_tui.play.story import speech
from turfwar_tui.widgets.panel import Panel


def remark_line(remark: Remark) -> Line:
    if not remark.speaker:
        return [Span(remark.text, "italic dim")]
    colour = "accent" if remark.seat is None else side(remark.seat)
    return speech(Span(remark.speaker, f"bold {colour}"), remark.text)


def talk_panel(chat: Chat) -> Panel:
    def draw(width: int, height: int) -> list[Line]:
        latest = [remark_line(remark) for remark in list(chat.remarks)[-height:]]
        rows = paragraphs(latest or [[Span("Nobody has said anything yet.", "dim")]], width - 2, 2)
        return [[" ", *row] for row in rows[-height:]]

    return Panel(draw, id="talk")
