"""Run a command with DATABASE_URL set to a PostgreSQL server that lasts as long as it does."""

import os
import subprocess
import sys

from tests.support.servers import Postgres

if __name__ == "__main__":
    with Postgres(durable=False) as postgres:
        code = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url})
    sys.exit(code)
