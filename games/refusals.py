"""The one way in which a service says no. Doors turn it into a socket error, JSON or a page."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """`code` is for programs. `message` is for people, in the language active when it is read."""

    def __init__(self, code: str, message: "StrOrPromise", status: int = 400) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.status = status
