"""The Celery application."""

from celery import Celery, signals
from django.db import close_old_connections

app = Celery("splendor_site", task_cls="splendor_site.ops.periodic_tasks:SkippingTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # The "current" app is per thread, and requests wake tasks from many.


@signals.task_prerun.connect
@signals.task_postrun.connect
def treat_as_a_request(**_: object) -> None:
    """Reuse a healthy database connection between tasks, as Django does between requests."""
    close_old_connections()
