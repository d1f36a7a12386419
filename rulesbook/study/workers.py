"""Sharing a study's games out among workers."""

import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import cloudpickle
import loky

from rulesbook.core.errors import BadInput
from rulesbook.study.plan import Pair, Plan

BATCH_SECONDS = 0.2  # long enough to hide the cost of sending, short enough that an interrupt loses little
IDLE_SECONDS = 60  # after which the workers of a killed study leave by themselves

Batch = tuple[list[Any], float]  # the rows of a plan or a pair, and the seconds that they took


@contextmanager
def local_pool(workers: int) -> Iterator[Executor]:
    """Processes that are safe to start from a notebook or an unguarded script, and that leave Ctrl-C to us."""
    pool = loky.ProcessPoolExecutor(
        workers, timeout=IDLE_SECONDS, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _packed(plan: Plan | Pair) -> bytes:
    """By value, so that a player written in a notebook reaches any executor's workers."""
    try:
        return bytes(cloudpickle.dumps(plan))
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput(f"A player or measure cannot be sent to other processes ({error}). Use workers=1.") from None


def play_batch(packed: bytes, first: int, stop: int) -> Batch:
    plan, began = pickle.loads(packed), perf_counter()
    return [plan.row(number) for number in range(first, stop)], perf_counter() - began


def share_out(
    plan: Plan | Pair, games: int, executor: Executor, workers: int, keep: Callable[[list[Any]], None]
) -> None:
    """Play the games on `executor` and `keep` the rows as they come. Only two batches a worker wait at a time."""
    packed, window = _packed(plan), 2 * workers
    pending: set[Future[Batch]] = set()
    sent, played, seconds = 0, 0, 0.0
    try:
        while pending or sent < games:
            while sent < games and len(pending) < window:
                in_time = int(BATCH_SECONDS * played / seconds) if seconds else 1
                # Batches grow no faster than the evidence, and shrink at the end so that all finish together.
                size = max(1, min(in_time, played, (games - sent) // window))
                pending.add(executor.submit(play_batch, packed, sent, sent + size))
                sent += size
            # Without a timeout, Windows would not deliver Ctrl-C.
            for future in wait(pending, 1, FIRST_COMPLETED).done:
                rows, took = future.result()
                keep(rows)
                pending.remove(future)
                played, seconds = played + len(rows), seconds + took
    except BaseException:
        for future in pending:
            if future.done() and not future.cancelled() and future.exception() is None:
                keep(future.result()[0])
        raise
    finally:
        # Killing loky's workers ends their batches, and it prints a traceback for any that was cancelled first.
        for future in () if isinstance(executor, loky.ProcessPoolExecutor) else pending:
            future.cancel()
