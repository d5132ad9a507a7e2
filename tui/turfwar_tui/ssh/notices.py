"""All that one connection can send to another's app. Each app handles them in its own time and context."""

from textual.message import Message


class Changed(Message, bubble=False):
    """Something has changed in the lobby, or at the visitor's table."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Changed)


class Told(Message, bubble=False):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self.title = title
        self.text = text

    @classmethod
    def of_newer_connection(cls) -> "Told":
        return cls("You have connected again", "Your newer connection has taken your seat.")


class Challenged(Message, bubble=False):
    """Somebody wants a rematch."""

    def __init__(self, by: str) -> None:
        super().__init__()
        self.by = by
