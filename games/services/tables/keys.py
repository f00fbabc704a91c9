"""The random parts of addresses."""

import secrets
import string


def unguessable(length: int) -> str:
    # Lower case and digits only: chat apps mangle links that end in "-" or "_".
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(length))


def fits(given: str, key: str) -> bool:
    return bool(key) and given.isascii() and secrets.compare_digest(given, key)
