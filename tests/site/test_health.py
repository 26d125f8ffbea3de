from unittest import mock

from django.db import OperationalError


def test_health_is_200_under_any_host_name(db, client):
    assert client.get("/health/", headers={"Host": "probe.example"}).status_code == 200
    assert client.get("/", headers={"Host": "probe.example"}).status_code == 400


def test_health_is_503_without_the_database(db, client):
    with mock.patch("django.db.backends.utils.CursorWrapper.execute", side_effect=OperationalError):
        assert client.get("/health/").status_code == 503
