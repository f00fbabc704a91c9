import signal
import subprocess
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.support import programs
from tests.support.processes import end, free_port, wait_for_server


class RedisServer:
    """A redis-server of our own. After `stop` or `kill`, `start` brings it back on its port."""

    def __init__(self, folder, password=""):
        self.folder = Path(folder)
        self.password = password
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        log = self.folder / f"redis-{self.port}.log"
        command = [programs.find("Redis"), "--bind", "127.0.0.1", "--port", str(self.port)]
        command += ["--save", "", "--requirepass", self.password]
        with log.open("a") as output:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        wait_for_server(self.process, self._answers, "redis-server", log.read_text)
        return self

    def stop(self):
        end(self.process)

    def kill(self):
        end(self.process, signal.SIGKILL)

    def client(self):
        return redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0))

    def _answers(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
