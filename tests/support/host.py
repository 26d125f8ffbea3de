"""A server set up from the lines of docs/put-a-site-online.md and the unit file, without systemd.

What differs: the folder, the ports, the user's name, and that pip's work is done by copying.
"""

import os
import pwd
import re
import shutil
import ssl
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django
import httpx

from tests.support.processes import ROOT, eventually, free_port, lacking, program, stop

MANUAL = (ROOT / "docs/put-a-site-online.md").read_text()
UNIT = (ROOT / "docs/deploy/splendor@.service").read_text()
IS_ROOT = os.geteuid() == 0
USER = pwd.getpwnam("nobody") if IS_ROOT else pwd.getpwuid(os.geteuid())
AS_USER = {"user": USER.pw_uid, "group": USER.pw_gid, "extra_groups": []} if IS_ROOT else {}
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"

# Stands in for ProtectSystem=strict, and notices the attempts that would be forgiven too.
WATCHDOG = """
import os, sys

def watch(event, args):
    writes = event == "os.mkdir" or event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and not isinstance(args[0], int):
        path = os.path.abspath(os.fsdecode(args[0]))
        if not path.startswith((os.environ["SPLENDOR_HOME"], "/dev/")):
            print("Wrote outside its home:", path, file=sys.stderr)

sys.dont_write_bytecode = True
sys.addaudithook(watch)
"""
CADDY_ON_LOOPBACK = """{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    http_port {spare}
    default_bind 127.0.0.1
    storage file_system {folder}
}}
{site}
tls internal
"""


@contextmanager
def installed():
    # Only its owner can enter pytest's own folder.
    with tempfile.TemporaryDirectory(prefix="splendor-host-") as folder, ExitStack() as cleanup:
        yield Host(Path(folder).resolve(), cleanup)


class Host:
    def __init__(self, folder, cleanup):
        self.folder, self._cleanup = folder, cleanup
        self.home, self.read_only = folder / "splendor", folder / "read-only"
        self.port, self.url = free_port(), f"https://localhost:{free_port()}"
        self._journal = folder / "journal"
        self._journal.touch()
        cleanup.callback(lambda: print(self.journal))  # pytest shows it if the test failed.
        folder.chmod(0o755)
        self.read_only.mkdir(mode=0o555)
        self.home.mkdir()
        os.chown(self.home, USER.pw_uid, -1)
        self._install()

    @property
    def journal(self):
        return self._journal.read_text()

    def splendor(self, arguments, *, stdin="", cwd=None, expect=0):
        """Type a command through the manual's alias."""
        alias = self._here(re.search(r"alias splendor='(.*)'", MANUAL)[1])
        runuser = f"runuser -u {USER.pw_name} -- " if IS_ROOT else ""
        done = subprocess.run(
            ["sh", "-c", f"{alias.replace('runuser -u splendor -- ', runuser)} {arguments}"],
            cwd=cwd or self.read_only,
            env={"PATH": PATH},
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == expect, done.stdout + done.stderr
        return (done.stderr if expect else done.stdout).strip()

    def start(self, instance, options=""):
        """As `systemctl start splendor@INSTANCE`."""
        unit = dict(re.findall(r"^(\w+)=(.*)$", self._here(UNIT), re.MULTILINE))
        shell, script = re.fullmatch(r"(\S+) -c '(.*)'", unit["ExecStart"]).groups()
        script = script.replace("$$", "$").replace("%i", instance)
        variables = dict(each.split("=") for each in unit["Environment"].split())
        return self._spawn(
            [shell, "-c", f"{script} {options}"],
            env={"PATH": PATH, "HOME": str(self.home), **variables},
            cwd=self.read_only,
            umask=int(unit["UMask"], 8),
            **AS_USER,
        )

    def put_caddy_in_front(self):
        """Returns a browser that trusts Caddy's own authority, and no other."""
        caddy, folder = program("Caddy", "caddy"), self.folder / "caddy"
        site = re.search(r"printf '(.*)' > /etc/caddy/Caddyfile", MANUAL)[1].replace(r"\n", "\n")
        site = site.replace("splendor.example.org", self.url).replace(":8000", f":{self.port}")
        folder.mkdir()
        config = CADDY_ON_LOOPBACK.format(spare=free_port(), folder=folder, site=site)
        (folder / "Caddyfile").write_text(config)
        self._spawn([caddy, "run"], cwd=folder, env={"HOME": str(folder)})
        eventually(lambda: "certificate obtained successfully" in self.journal)
        trust = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
        return self._client(self.url, verify=trust)

    def without_caddy(self):
        return self._client(f"http://127.0.0.1:{self.port}")

    def _client(self, url, **options):
        client = httpx.Client(
            base_url=url, timeout=90, trust_env=False, follow_redirects=True, **options
        )
        return self._cleanup.enter_context(client)

    def _spawn(self, command, **options):
        with self._journal.open("ab") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        self._cleanup.callback(stop, process)
        return process

    def _here(self, text):
        return text.replace("/srv/splendor", str(self.home))

    def _install(self):
        venv = self.home / "venv"
        subprocess.run([_python(), "-m", "venv", "--without-pip", venv], check=True, umask=0o022)
        [packages] = venv.glob("lib/*/site-packages")
        for package in ("splendor_site", "games", "tournaments"):
            shutil.copytree(ROOT / package, packages / package)
        shutil.copytree(ROOT / "templates", packages / "splendor_site/templates")
        for folder in ("docs/help", "docs/images"):
            shutil.copytree(ROOT / folder, packages / "splendor_site" / folder)
        libraries = Path(django.__file__).resolve().parents[1]
        if not _user_can("test", "-r", libraries / "django/__init__.py"):
            libraries = shutil.copytree(libraries, venv / "libraries", copy_function=_link_or_copy)
        (packages / "watchdog.py").write_text(WATCHDOG)
        (packages / "libraries.pth").write_text(f"{libraries}\nimport watchdog\n")
        script = venv / "bin/splendor"
        script.write_text(f"#!{venv}/bin/python\nfrom splendor_site.cli import main\nmain()\n")
        script.chmod(0o755)


def _python():
    """One that the user can run, and that the installed libraries were built for."""
    is_alike = f"import sys; sys.exit(sys.version_info[:2] != {sys.version_info[:2]})"
    for python in ("/usr/bin/python3", Path(sys.executable).resolve()):
        if _user_can(python, "-c", is_alike):
            return python
    return lacking(f"needs a Python {sysconfig.get_python_version()} that {USER.pw_name} can run")


def _user_can(*command):
    with suppress(OSError):
        return subprocess.run(command, cwd="/", check=False, **AS_USER).returncode == 0
    return False


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
