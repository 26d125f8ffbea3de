import pytest

from tests.support.servers import Postgres, Redis
from tests.support.site import Site


@pytest.fixture
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def site(tmp_path, postgres, redis, postbox):
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "EMAIL_URL": postbox.url}
    with Site(tmp_path, **settings) as site:
        site.env["SITE_URL"] = site.url
        yield site
