"""PostgreSQL and Redis servers of our own, on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.processes import eventually, free_port, is_listening, program, stop


class Server:
    process = None

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="splendor-server-"))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Server):
    options = ()

    def __init__(self):
        self.program = program("Redis", "redis-server", "valkey-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command += self.options
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))

    def stop(self):
        stop(self.process, signal.SIGKILL)


class Postgres(Server):
    def __init__(self, *, durable=True):
        """Unless it is `durable`, it does not wait for the disk."""
        self.options = [] if durable else ["-c", "fsync=off", "-c", "synchronous_commit=off"]
        # Debian keeps the server's programs off the PATH.
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        path = os.pathsep.join([os.environ["PATH"], *debian])
        self.programs = Path(program("PostgreSQL", "initdb", path=path)).resolve().parent
        super().__init__()
        self.url = f"postgres://splendor@127.0.0.1:{self.port}/postgres"
        self._options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self._options["user"] = "nobody"
        initdb = [self.programs / "initdb", "-D", "data", "-U", "splendor", "-A", "trust"]
        subprocess.run([*initdb, "-E", "UTF8", "--no-locale", "-N"], check=True, **self._options)

    def start(self, **login):
        command = [self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port), "-N", "200", *self.options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        eventually(lambda: self._answers(login))

    def stop(self):
        stop(self.process, signal.SIGINT)

    def new_database(self, name=None, template="template0"):
        name = name or f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def _answers(self, login):
        try:
            psycopg.connect(self.url, **login).close()
        except psycopg.OperationalError:
            return False
        return True
