"""The site's settings, with one more view: the least that any move could cost."""

from splendor_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.bare_urls"
