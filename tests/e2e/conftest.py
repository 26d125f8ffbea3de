"""Chromium, on a site that is served from the test's own process."""

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE
from tests.support.processes import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
HANG_MS = 30_000  # It only ends a hang; it measures nothing.


@pytest.fixture(scope="module")
def chromium(django_db_setup):
    """Playwright runs an event loop in this thread, so it must stop before other tests start."""
    path = program("Chromium", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=HANG_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(live_server):
    """Static files come from the site's own middleware, so the browser caches them as usual."""
    httpd = live_server.thread.httpd
    httpd.set_app(WSGIHandler())
    httpd.RequestHandlerClass.disable_nagle_algorithm = True  # Or each answer waits 40 ms.
    return live_server


@pytest.fixture
def browse(chromium, server, transactional_db, settings):
    """Opens a page in a fresh browser. A console error or a foreign request fails the test."""
    settings.SITE_URL = server.url
    contexts, faults = [], []

    def heard(message):
        # Chromium also logs the status of a page that is meant to be a 403 or a 404.
        about_the_page = "status of 4" in message.text and "/static/" not in message.location["url"]
        is_offline = "ERR_INTERNET_DISCONNECTED" in message.text  # Only when a test sets it so.
        if message.type == "error" and not (about_the_page or is_offline):
            faults.append(message.text)

    def asked(request):
        if not request.url.startswith(f"{server.url}/"):
            faults.append(f"A request to {request.url}")

    def open_page(url=None, *, user=None, screen=PHONE, **options):
        context = chromium.new_context(base_url=server.url, **screen, **options)
        contexts.append(context)
        context.set_default_timeout(HANG_MS)
        context.on("console", heard)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", asked)
        if user:
            client = Client()
            client.force_login(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            cookie = {"name": session.key, "value": session.value, "url": server.url}
            context.add_cookies([cookie])
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
