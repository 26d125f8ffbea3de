import subprocess
import sys

from splendor_site.mail.oauth import store
from tests.support.microsoft import LOGIN
from tests.support.processes import eventually
from tests.support.site import Site

URL = f"imap://{LOGIN}@127.0.0.1:1"  # Never opened.


ASK_FOR_A_TOKEN = """
import os, pathlib
from splendor_site.mail.oauth import store, tokens
from splendor_site.ops.config.environment import Environment

locked = store.locked
store.locked = lambda grant: pathlib.Path(f"asking-{os.getpid()}").touch() or locked(grant)
store.LOCK_SECONDS = -1
print(tokens.access_token(Environment.current().grant()))
"""


def test_processes_that_need_a_token_at_once_share_one_renewal(microsoft, sign_in, tmp_path):
    grant = sign_in(IMAP_URL=URL)
    store.write(grant, store.StoredTokens(store.read(grant).refresh_token, "old", 0, 0))
    env = Site(tmp_path, IMAP_URL=URL, **microsoft.settings).env
    command = [sys.executable, "-c", ASK_FOR_A_TOKEN]
    with store.locked(grant):  # Until all have seen that the token is old.
        processes = [
            subprocess.Popen(command, env=env, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            for _ in range(3)
        ]
        eventually(lambda: len(list(tmp_path.glob("asking-*"))) == 3, 90)
    got = {each.communicate()[0].strip() for each in processes}
    assert (got, microsoft.renewals) == ({microsoft.secrets[-2]}, 1)
