from celery import shared_task

from splendor_site import upkeep
from splendor_site.backups import rotation


@shared_task(name="site.prune")
def prune() -> None:
    upkeep.prune()


@shared_task(name="site.back_up")
def back_up() -> None:
    rotation.daily()
