import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.processes import end, free_port, wait_for_server, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
PLAIN_HOST = "gin.test"  # The test browser finds it on loopback, and treats it as insecure.


class Site:
    """A real `serve` process. After `stop` or `kill`, `start` brings back its port and data."""

    _static_files = None  # of an earlier site. Compressing them is much of a first start.

    def __init__(self, folder, *, env=None, args=(), data_dir=None, port=None, command=MANAGE):
        self.folder = Path(folder)
        self.data_dir = Path(data_dir or self.folder / "data")
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.plain_url = f"http://{PLAIN_HOST}:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}"
        self.args = list(args)
        self.command = list(command)
        self.env = {
            **os.environ,
            "DATABASE_URL": "",
            "GINRUMMY_DATA_DIR": str(self.data_dir),
            "GINRUMMY_SIGN_UPS_PER_HOUR": "1000000",  # Every test comes from one address.
            "GINRUMMY_BACKUP_DELAY_SECONDS": "1000000",  # However long a test or benchmark runs.
            **(env or {}),
        }
        self.process = None
        self._log_path = self.folder / f"serve-{self.port}.log"
        self._log_path.touch()
        self._earlier_log = 0

    @property
    def log(self):
        """All that the server has printed so far, over every start."""
        return self._log_path.read_text(errors="replace")

    def start(self, wait=True, from_nothing=False):
        """Unless `from_nothing`, a new data folder gets the static files ready made."""
        if Site._static_files and not from_nothing and not any(self.data_dir.glob("static/*")):
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(OSError):  # A test may have removed them, and `serve` makes its own.
                shutil.copytree(Site._static_files, self.data_dir / "draft")
                (self.data_dir / "draft").rename(self.data_dir / "static")
        self._earlier_log = len(self.log)
        with self._log_path.open("a") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.args],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        def ready():
            return "is ready at" in self.log[self._earlier_log :]

        wait_for_server(self.process, ready, "serve", lambda: self.log)
        Site._static_files = self.data_dir / "static"
        return self

    def stop(self, how=signal.SIGTERM):
        """Return the exit status."""
        return end(self.process, how)

    @property
    def workers(self):
        """The processes of `--workers`, as psutil's."""
        return psutil.Process(self.process.pid).children()

    def wait_for_review(self, is_done):
        """A review runs at the lowest priority, where the other tests would starve it.

        So this asks seldom, and gives it the server's priority if the system allows that.
        """
        server = psutil.Process(self.process.pid)

        def hurried_and_done():
            for child in server.children():
                with suppress(psutil.Error):
                    child.nice(server.nice())
            return is_done()

        wait_until(hurried_and_done, "a review", timeout=600, every=0.5)  # It may have to compile.

    def kill(self):
        """A crash of the whole site: no worker gets to close anything."""
        if self.process is None or self.process.poll() is not None:
            return
        parent = psutil.Process(self.process.pid)
        parent.suspend()  # Or it would replace them.
        for child in parent.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def run(self, *args, env=None, input=""):
        """Run a management command with this site's settings, and return the ended process."""
        return subprocess.run(
            [*self.command, *map(str, args)],
            cwd=self.folder,
            env=self.env | (env or {}),
            input=input,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def refusal(self, *args, **options):
        """Like `run`, for a command that must decline. Return the one line that says why."""
        ended = self.run(*args, **options)
        assert (ended.returncode, ended.stdout) == (1, ""), ended.stderr
        [line] = ended.stderr.splitlines()
        return line

    def manage(self, *args, **options):
        """Like `run`, for a command that must succeed. Return what it printed."""
        ended = self.run(*args, **options)
        if ended.returncode:
            raise RuntimeError(f"{args} exited with {ended.returncode}:\n{ended.stderr}")
        return ended.stdout
