"""Ports, waiting and stopping, for the servers that tests start."""

import fcntl
import functools
import itertools
import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress

import psutil

PORTS = range(20_000, 32_768)  # below those that the system hands to outgoing connections
_ports = itertools.cycle(PORTS)


@functools.cache
def _port_locks():
    path = os.path.join(tempfile.gettempdir(), f"ginrummy-test-ports-{os.getuid()}")
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)


def free_port():
    """No other test process gets it while this one lives, not even between a stop and a start."""
    locks = _port_locks()
    for port in itertools.islice(_ports, len(PORTS)):
        with suppress(OSError), socket.socket() as probe:
            fcntl.lockf(locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)  # a byte a port
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError(f"No port in {PORTS} is free")


def wait_until(condition, what, timeout=30, every=0.02):
    """Return the first true value of `condition()`, or fail saying `what` never happened."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}")
        time.sleep(every)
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


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
