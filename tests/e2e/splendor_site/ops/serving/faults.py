"""What the drill does to a stack. Each fault lasts for the seconds given, and then is mended."""

import signal
import time

import redis


def killing(*roles):
    def fault(stack, postbox, seconds):
        stack.kill(*roles)
        time.sleep(seconds)
        stack.start(*roles)

    fault.__name__ = f"kill {' and '.join(roles)}"
    return fault


def second_beat(stack, postbox, seconds):
    if "second beat" not in stack.roles:
        stack.roles["second beat"] = "beat"
        stack.start("second beat")


def flush_redis(stack, postbox, seconds):
    with redis.Redis.from_url(stack.redis.url) as client:
        client.flushall()


def freeze_redis(stack, postbox, seconds):
    stack.redis.process.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    stack.redis.process.send_signal(signal.SIGCONT)


def restart_redis(stack, postbox, seconds):
    stack.redis.stop()
    time.sleep(seconds)
    stack.redis.start()


def restart_postgres(stack, postbox, seconds):
    stack.postgres.stop()
    time.sleep(seconds)
    stack.postgres.start()


def mail_refuses(stack, postbox, seconds):
    postbox.verdict = "421 4.3.2 Shutting down"
    time.sleep(seconds)
    postbox.verdict = None


def mail_hangs(stack, postbox, seconds):
    postbox.hangs_until = time.monotonic() + seconds
    time.sleep(seconds)


OF_MAIL = [mail_refuses, mail_hangs]
OF_ONE_PROCESS = [killing("web"), *OF_MAIL]
OF_THE_STACK = [
    killing("web"),
    killing("worker", "webhooks"),
    killing("mail"),
    killing("beat"),
    second_beat,
    flush_redis,
    freeze_redis,
    restart_redis,
    restart_postgres,
    *OF_MAIL,
]
