import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support import programs
from tests.support.processes import end, free_port, wait_for_server

USER = "gin"
PASSWORD = "only-for-tests"


class PostgresServer:
    """A cluster of our own. After `stop` or `kill`, `start` brings it back with its data."""

    def __init__(self, durable=False):
        self._fsync = "on" if durable else "off"
        self.port = free_port()
        self.process = None
        self._programs = Path(programs.find("PostgreSQL")).resolve().parent
        self._numbers = itertools.count(1)
        # Not under pytest's tmp_path, which the account below may not enter.
        self._folder = Path(tempfile.mkdtemp(prefix="ginrummy-postgres-"))
        self._run_as = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._run_as |= {"user": "nobody", "group": 65534, "extra_groups": []}

    def url(self, database="postgres"):
        return f"postgres://{USER}:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, copy_of=None):
        """Return the DATABASE_URL of a new database: empty, or a copy of the one at that URL."""
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        name = f"gin_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def start(self):
        if not (self._folder / "data").exists():
            self._make_cluster()
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port)]
        command += ["-h", "127.0.0.1", "-k", "", "-c", f"fsync={self._fsync}"]
        log = self._folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self._run_as)
        wait_for_server(self.process, self._answers, "PostgreSQL", log.read_text)
        return self

    def stop(self):
        end(self.process, signal.SIGINT)

    def kill(self):
        """Stop with no checkpoint, so that the next start has to recover as from a crash."""
        end(self.process, signal.SIGQUIT)

    def close(self):
        self.kill()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _make_cluster(self):
        password = self._folder / "password"
        password.write_text(PASSWORD)
        password.chmod(0o644)
        command = [self._programs / "initdb", "-D", "data", "-U", USER, "--pwfile", password]
        command += ["--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._run_as)

    def _answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.close()
