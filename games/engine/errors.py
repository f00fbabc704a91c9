"""What the engine refuses. Each error keeps its template, so that the edge can translate it."""

from collections.abc import Callable


def N_(template: str) -> str:
    """Mark a template for translation without translating it."""
    return template


def quoted(value: object) -> str:
    """Someone's input, short and printable enough to repeat in a message."""
    text = repr(value) if isinstance(value, str | int | float) else type(value).__name__
    return text if len(text) <= 42 else text[:40] + "…"


class GinError(ValueError):
    def __init__(self, template: str, **details: object) -> None:
        super().__init__(template)
        self.template = template
        self.details = details

    def translated(self, translate: Callable[[str], str]) -> str:
        details = {
            key: detail.translated(translate) if isinstance(detail, GinError) else detail
            for key, detail in self.details.items()
        }
        return translate(self.template) % details

    def __str__(self) -> str:
        return self.translated(N_)


class BadNotation(GinError):
    """The text is no card, move or deck."""


class IllegalMove(GinError):
    """A well-formed move that the rules do not allow now."""


class BadRules(GinError):
    """A house rule is unknown or has an impossible value. `details["key"]` names it."""


class BadRecord(GinError):
    """A record that cannot be read or replayed."""
