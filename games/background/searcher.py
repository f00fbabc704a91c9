"""What a search process runs first. It loads no Django, and only it imports numba."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def settle(niceness: int) -> int:
    """Gives this process's id."""
    os.nice(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start an idle thread for each core
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    threading.Thread(target=_follow_the_server, daemon=True).start()
    return os.getpid()


def guarded(search: Callable[..., T], *args: Any) -> T:
    """Only an error's kind goes back: its text could name cards, and its class could be numba's."""
    try:
        return search(*args)
    except Exception as error:
        raise RuntimeError(type(error).__name__) from None


def warm() -> None:
    from games.bots import hard

    hard.warm()


def _follow_the_server() -> None:
    """A server that is killed cannot stop its children itself."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
