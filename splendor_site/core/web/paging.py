"""Pagination for pages."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


def paged(request: HttpRequest, listed: Any, size: int = 50) -> Page[Any]:
    """Return the page of `listed` that the request's `page` parameter names."""
    return Paginator(listed, size).get_page(request.GET.get("page"))
