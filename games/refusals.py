"""The one way in which a service says no. Doors turn it into a socket error, JSON or a page."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """`code` is for programs. `message` is for people, in the language active when it is read."""

    def __init__(self, code: str, message: "StrOrPromise", status: int = 400) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.status = status


class TryAgain(Refusal):
    """The database did not answer."""

    def __init__(self) -> None:
        message = _("The server cannot reach its database just now. Try again in a moment.")
        super().__init__("try_again", message, 503)


class Overloaded(Refusal):
    """More waits in this process than it could serve in good time."""

    def __init__(self) -> None:
        super().__init__("overloaded", _("The server is very busy. Try again in a moment."), 503)
