"""The committed shuffle: the server's secret and both players' entropy fix the deck."""

from dataclasses import dataclass
from hashlib import sha256

from .cards import DECK, Deck

SECRET_PATTERN = r"\A[0-9a-fA-F]{64}\Z"
ENTROPY_PATTERN = r"\A[0-9a-fA-F]{0,64}\Z"


def commitment(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


@dataclass(frozen=True, slots=True, repr=False)  # a repr would put the secret in a log
class Shuffle:
    secret: str
    entropy: tuple[str, str]

    def deck(self) -> Deck:
        seed = ":".join((self.secret, *self.entropy))
        return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))
