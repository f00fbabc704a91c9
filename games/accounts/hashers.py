"""Django's password hash, made so that a crowd signing in slows no table."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import close_old_connections, connection

AT_ONCE = max(1, min((os.cpu_count() or 1) - 1, 2))  # one core is left to the moves
NICENESS = 5


def _give_way() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        thread = threading.get_native_id()
        os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + NICENESS)


# Threads of their own: the request's may hold a lock, and must not be kept from the processor.
_hashing = ThreadPoolExecutor(AT_ONCE, "hashing", _give_way)


class PatientHasher(PBKDF2PasswordHasher):
    def encode(self, *args: Any, **options: Any) -> str:
        if not connection.in_atomic_block:
            close_old_connections()  # which gives a pooled one back
        return _hashing.submit(super().encode, *args, **options).result()
