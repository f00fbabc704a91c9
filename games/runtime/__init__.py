"""What each server process keeps running. Begin with `runtime.py`, which names the parts.

From a commit to a socket: a service puts news in `services.tables.news.outbox`; `relay` takes it
through Redis to every process; and there `rooms` sends each socket its own view of the table.
"""
