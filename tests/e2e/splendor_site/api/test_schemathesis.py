import subprocess
import sys
from pathlib import Path

from tests.support.site import Site, ok

NOT_FUZZED = r"me_delete|tokens_destroy|(me|leagues)_webhooks_create|me_push_create"


CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]


def test_schemathesis_finds_no_server_error_and_no_departure(tmp_path):
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.id" = 1\n')
    with Site(tmp_path, API_RATE="100000/min") as site:
        site.serve()
        api = site.api("Fuzzer", "--staff")
        furnish(api)
        command = [
            *[Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/schema/"],
            *[
                "--header",
                f"Authorization: {api.headers['Authorization']}",
                "--checks",
                ",".join(CHECKS),
            ],
            *["--exclude-operation-id-regex", NOT_FUZZED, "--phases", "examples,fuzzing"],
            *[
                "--max-examples=5",
                "--seed=1",
                "--generation-database=none",
                "--suppress-health-check=all",
            ],
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout[-12000:]
        assert "Traceback" not in site.output


def furnish(api):
    """So that id 1 exists of every kind."""
    ok(api.post("/leagues/", json={"name": "Club"}), 201)
    ok(api.post("/leagues/1/tournaments/", json={"name": "Open", "format": "swiss"}), 201)
    emails = [f"{name}@example.org" for name in ("fuzzer", "a", "b")]
    ok(api.post("/tournaments/1/entries/", json={"emails": emails, "accepted": True}), 201)
    ok(api.post("/tournaments/1/start/", json={"tables": [[1, 2, 3]]}))
