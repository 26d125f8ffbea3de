import pytest

from tests.support.site import Site


@pytest.fixture
def site(tmp_path, postgres, redis, postbox):
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": postbox.url}
    with Site(tmp_path, **settings) as site:
        site.env["SITE_URL"] = site.url
        yield site
