import pytest

from tests.support.site import Site


@pytest.fixture
def site(tmp_path, postgres, postgres_template, redis, postbox):
    database = postgres.new_database(template=postgres_template)
    settings = {"DATABASE_URL": database, "REDIS_URL": redis.url, "EMAIL_URL": postbox.url}
    with Site(tmp_path, **settings) as site:
        site.env["SITE_URL"] = site.url
        yield site
