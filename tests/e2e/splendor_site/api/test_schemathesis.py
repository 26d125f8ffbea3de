"""Schemathesis checks every operation of the OpenAPI document against real objects.

The objects are in `world.py`, and each operation has a request that succeeds in
`valid_requests.py`. Every request is rolled back. To search further, set FUZZ_SEED, or raise
FUZZ_EXAMPLES.
"""

import json
import logging
import os
import socket
from contextlib import contextmanager

import hypothesis
import pytest
import schemathesis
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction
from django.test import TestCase
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from splendor_site.accounts.services import api_tokens
from tests.e2e.splendor_site.api.valid_requests import valid_requests
from tests.e2e.splendor_site.api.world import World
from tests.support.openapi import DOCUMENT

SEED = int(os.environ.get("FUZZ_SEED", "1"))
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
# Many operations share the code for these, so each needs only a few examples.
COMMON_PARAMETERS = {"cursor", "limit", "Idempotency-Key"}
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
BACKUP = "staff_backups_create"  # It begins its own transaction, so it has its own test.

pytestmark = pytest.mark.usefixtures("only_loopback", "no_connections", "no_waiting")


def operations_of(document):
    return {
        operation["operationId"]: operation
        for methods in document["paths"].values()
        for operation in methods.values()
    }


OPERATIONS = operations_of(json.loads(DOCUMENT.read_text()))


@pytest.fixture
def no_connections(monkeypatch):
    """Webhooks and push get made-up addresses. This also stops those that need no DNS lookup."""

    def refuse(self, address):
        pytest.fail(f"A request made the site connect to {address}.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket.socket, "connect_ex", refuse)


@pytest.fixture
def no_waiting(settings):
    """A generated `wait` would hold an empty event feed for up to 25 seconds."""
    settings.WAITING_CLIENTS = 0


@contextmanager
def database_kept_open():
    """Django closes the connection around each request, which would end the transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


@pytest.fixture(scope="module")
def schema():
    config = schemathesis.Config.from_dict(
        {
            "generation": {"with-security-parameters": False},
            "analysis": {"constants": {"enabled": False}},
        }
    )
    with database_kept_open():
        return schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler(), config=config)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="class")
def world(django_db_setup, django_db_blocker):
    cache.clear()
    with django_db_blocker.unblock(), rolled_back():
        world = World()
        connection.check_constraints()
        yield world


@pytest.fixture(scope="class")
def requests(world):
    return valid_requests(world)


@pytest.fixture
def send(caplog):
    """Sends a case with this API key or with none, and checks the response and the log."""

    def send(case, key):
        cache.clear()  # Rate limits are counted there.
        caplog.clear()
        headers = {"Accept-Encoding": "identity"}  # Schemathesis does not unzip a WSGI response.
        if key:
            headers["Authorization"] = f"Bearer {key}"
        with database_kept_open(), TestCase.captureOnCommitCallbacks(execute=True):
            response = case.call(headers=headers)
        case.validate_response(response, checks=CHECKS)
        errors = [each for each in caplog.records if each.exc_info or each.levelno >= logging.ERROR]
        assert not errors, case.as_curl_command()
        return response

    return send


def kind_of(operation):
    """The key in `World.ids` of what the id in the path names, or None if it has no id."""
    before, found, _ = operation.path.partition("/{id}/")
    return before.rpartition("/")[2] if found else None


def case_of(operation, request, id_):
    """The valid request, for the object with this id."""
    body = {} if request.body is None else {"body": request.body}
    return operation.Case(path_parameters={"id": id_} if id_ else {}, query=request.query, **body)


def blend(valid, generated, random):
    """Mix generated values into valid ones, so that they get past the checks of ids and states."""
    if isinstance(valid, dict) and isinstance(generated, dict):
        share = random.random()
        blended = {key: value for key, value in generated.items() if random.random() < share}
        for key, value in valid.items():
            blended[key] = blend(value, generated.get(key, value), random)
        return blended
    if isinstance(valid, list) and isinstance(generated, list) and generated:
        return [blend(item, random.choice(generated), random) for item in valid]
    return generated if random.random() < 0.4 else valid


@st.composite
def generated_cases(draw, operation, mode, request, id_):
    """Cases for the object with this id. In three of four, the input is partly valid."""
    path = {"id": id_} if id_ else None
    case = draw(operation.as_strategy(generation_mode=mode, path_parameters=path))
    random = draw(st.randoms(use_true_random=True))
    if random.random() < 0.75:
        case.query = blend(request.query or {}, case.query or {}, random)
        if request.body is not None:
            case.body = blend(request.body, case.body, random)
    return case


def examples_by_mode(definition):
    """How many cases to generate that fit the schema, and how many that break it."""
    names = {each["name"] for each in definition.get("parameters", [])} - {"id"}
    if "requestBody" in definition or names - COMMON_PARAMETERS:
        return {GenerationMode.POSITIVE: EXAMPLES, GenerationMode.NEGATIVE: (EXAMPLES + 1) // 2}
    if "cursor" in names:
        return {GenerationMode.POSITIVE: 2, GenerationMode.NEGATIVE: 2}
    return {GenerationMode.POSITIVE: 3} if names else {}


@pytest.mark.django_db
class TestAgainstTheWorld:
    def test_every_served_operation_is_tested(self, schema, requests):
        served = set(operations_of(schema.raw_schema))
        assert served == set(OPERATIONS), "Run `make api`."
        assert served == {*requests, BACKUP}, "valid_requests.py must list each operation."

    @pytest.mark.parametrize("name", sorted(set(OPERATIONS) - {BACKUP}))
    def test_operation(self, name, schema, world, requests, send):
        advice = (
            f"{name} needs a request that succeeds in valid_requests.py, "
            "and objects for it in world.py."
        )
        assert name in requests, advice
        operation, request = schema.find_operation_by_id(name), requests[name]
        ids = world.ids[kind_of(operation)]
        target = ids[request.target] if kind_of(operation) else None

        def attempt(case, caller=request.caller):
            with rolled_back():
                response = send(case, world.keys[caller] if caller else None)
                if case.method != "GET":
                    connection.check_constraints()  # A commit would check the deferred ones.
            return response

        response = attempt(case_of(operation, request, target))
        assert 200 <= response.status_code < 300, f"{advice} It got: {response.text}"
        if b'"results"' in response.content:
            assert response.json().get("results") != [], f"{advice} Its list is empty."

        # The same request for objects in other states, from an outsider, and without a token.
        for other in ids.values():
            if other != target:
                attempt(case_of(operation, request, other))
        for caller in ("Hana", None):
            attempt(case_of(operation, request, target), caller)

        for mode, count in examples_by_mode(OPERATIONS[name]).items():
            cases = generated_cases(operation, mode, request, target)
            fuzz(attempt, cases, count, seed=f"{SEED} {name}")


def fuzz(attempt, cases, count, seed):
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(cases)
    def run(case):
        attempt(case)

    run()


def test_backup(transactional_db, schema, send, staff, ada, game, settings, tmp_path):
    settings.SPLENDOR_HOME = tmp_path
    operation = schema.find_operation_by_id(BACKUP)
    keys = [api_tokens.issue(staff, "fuzz"), api_tokens.issue(ada, "fuzz"), None]
    assert [send(operation.Case(), key).status_code for key in keys] == [200, 403, 401]
