from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import Site
from tests.support.smtp import Postbox


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def upgraded(request, tmp_path_factory):
    """A served site that has restored the module's `BACKUP`, and its mail server.

    A module's tests share it, so each must keep to its own games and seasons.
    """
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else ""
    with (
        closing(Postbox().start()) as postbox,
        Site(tmp_path_factory.mktemp("home"), EMAIL_URL=postbox.url, DATABASE_URL=url) as site,
    ):
        site.run("restore", Path(__file__).parent / "released" / request.module.BACKUP)
        site.serve()
        yield site, postbox
