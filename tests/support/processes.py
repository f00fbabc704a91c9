"""Ports, waiting and stopping, for the servers that tests start."""

import signal
import socket
import subprocess
import time


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=30):
    """Return the first true value of `condition()`, or fail saying `what` never happened."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(0.02)
    return value


def wait_for_server(process, is_ready, name, read_log, timeout=90):
    def ready():
        if process.poll() is not None:
            raise RuntimeError(f"{name} exited with {process.returncode}:\n{read_log()}")
        return is_ready()

    try:
        wait_until(ready, f"{name} to start", timeout)
    except TimeoutError as error:
        end(process, signal.SIGKILL)
        error.add_note(read_log())
        raise


def end(process, how=signal.SIGTERM, timeout=20):
    """Signal the process if it runs, and return its exit status."""
    if process is None:
        return None
    process.send_signal(how)
    try:
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
        raise
