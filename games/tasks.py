from celery import shared_task

from games.incoming import polling
from games.services import bot_turns, deadlines, kept_mail, reviews


@shared_task(name="games.enforce_deadlines")
def enforce_deadlines() -> None:
    deadlines.keep_time()


@shared_task(name="games.play_bots")
def play_bots() -> None:
    bot_turns.play_waiting()


@shared_task(name="games.make_reviews")
def make_reviews() -> None:
    reviews.make_waiting()


@shared_task(name="games.poll_mailbox")
def poll_mailbox() -> None:
    polling.poll()


@shared_task(name="games.retry_kept_mail")
def retry_kept_mail() -> None:
    kept_mail.retry_due()
