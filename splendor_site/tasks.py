"""Celery tasks that belong to no app."""

from celery import shared_task

from splendor_site.ops import pruning
from splendor_site.ops.backups import rotation


@shared_task(name="site.prune")
def prune() -> None:
    pruning.prune()


@shared_task(name="site.back_up")
def back_up() -> None:
    rotation.daily()
