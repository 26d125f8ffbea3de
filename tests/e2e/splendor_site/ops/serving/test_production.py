import pytest

from tests.support.site import Site


def test_an_https_site_passes_the_deploy_check_and_sends_http_on(tmp_path):
    with Site(tmp_path, SITE_URL="https://splendor.example.org", LOG_REQUESTS="yes") as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")
        site.serve()
        assert site.client().get("/", headers={"X-Forwarded-Proto": "http"}).status_code == 301
        answer = site.client().get(f"/play/1-{'a' * 26}/")
        assert "max-age" in answer.headers["Strict-Transport-Security"]
        [line] = [
            line for line in site.output.splitlines() if answer.headers["X-Request-ID"] in line
        ]
        assert "/play/[token]/" in line


@pytest.mark.parametrize(
    ("name", "value", "command"),
    [
        ("API_RATE", "fast", "serve"),
        ("WEBHOOK_NETWORKS", "lan", "serve"),
        ("REDIS_URL", "", "web"),
        ("DATABASE_URL", "postgres://x@127.0.0.1:1/x", "migrate"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line_that_names_it(
    tmp_path, name, value, command
):
    with Site(tmp_path, **{name: value}) as site:
        [line] = site.run(command, expect=1).splitlines()
    assert name in line
