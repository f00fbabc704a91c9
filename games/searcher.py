"""What a search process runs first. It loads no Django, and only it imports numba."""

import multiprocessing
import os
import signal
import threading


def settle(niceness: int) -> None:
    os.nice(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start an idle thread for each core
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    threading.Thread(target=_follow_the_server, daemon=True).start()


def warm() -> None:
    from games.bots import hard

    hard.warm()


def _follow_the_server() -> None:
    """A server that is killed cannot stop its children itself."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
