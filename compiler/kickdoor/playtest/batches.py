"""Splits games into batches, for this process, for all cores or for a cluster."""

import json
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice

from kickdoor.errors import KickdoorError, needing
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.playtest.totals import Totals
from kickdoor.project import packing
from kickdoor.project.build import Build

_BATCH = 4  # games: few, so that the cores end together and Ctrl-C loses little
_CONNECTING_SECONDS = 10  # also the time that a cluster gets to restart its last worker
_QUIET_SECONDS = 1  # without a result, before a cluster is asked whether it is still there
_MOST_JOBS_ON_WINDOWS = 61  # Python refuses a larger pool there

# A worker's last job, so that it compiles once. A forked worker inherits it.
_prepared: dict[tuple[str, str], Simulation] = {}


@dataclass(frozen=True)
class _Workers:
    executor: futures.Executor
    count: int
    check: Callable[[], None] = lambda: None  # raises if they are gone


def cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


def run(
    build: Build, plan: Plan, seeds: range, jobs: int = 1, scheduler: str | None = None
) -> Generator[Totals, None, None]:
    """The totals of each batch, as it ends. Only a few are under way at once."""
    simulation = Simulation(build, plan)
    if scheduler is None and (jobs == 1 or len(seeds) <= _BATCH):
        yield from (simulation.run([seed]) for seed in seeds)
        return
    packed = json.dumps(packing.pack(build, whole_paths=True))
    _prepared.clear()
    _prepared[packed, repr(plan)] = simulation
    batches = (seeds[start : start + _BATCH] for start in range(0, len(seeds), _BATCH))
    with _cluster(scheduler) if scheduler else _cores(min(jobs, len(seeds))) as workers:
        try:
            yield from _share_out(workers, partial(_play, packed, plan), batches)
        except KickdoorError:
            raise
        except Exception as error:
            workers.check()
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            advice = "each needs this version of Kickdoor, and enough memory"
            raise KickdoorError(f"a worker failed ({cause}); {advice}") from error


def _share_out(
    workers: _Workers, play: Callable[[range], Totals], batches: Iterator[range]
) -> Iterator[Totals]:
    running: set[futures.Future[Totals]] = set()
    while True:
        room = islice(batches, 2 * workers.count - len(running))
        running |= {workers.executor.submit(play, batch) for batch in room}
        if not running:
            return
        done, running = futures.wait(running, _QUIET_SECONDS, futures.FIRST_COMPLETED)
        if not done:
            workers.check()
        yield from (future.result() for future in done)


def _play(packed: str, plan: Plan, seeds: range) -> Totals:
    simulation = _prepared.get(job := (packed, repr(plan)))
    if simulation is None:
        simulation = Simulation(packing.unpack(json.loads(packed)), plan)
        _prepared.clear()
        _prepared[job] = simulation
    return simulation.run(seeds)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _cores(jobs: int) -> Iterator[_Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    # Forking beside another thread can deadlock.
    context = multiprocessing.get_context("spawn" if threading.active_count() > 1 else None)
    executor = futures.ProcessPoolExecutor(jobs, context, _leave_ctrl_c_to_the_parent)
    try:
        yield _Workers(executor, jobs)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[_Workers]:
    with needing("cluster", "--scheduler"):
        import distributed

    for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        advice = "start one with `dask scheduler`, and give the address that it prints"
        raise KickdoorError(f"no scheduler answers at {address}; {advice}") from error

    def check() -> None:
        deadline = time.monotonic() + _CONNECTING_SECONDS
        try:
            while not client.nthreads():
                if time.monotonic() > deadline:
                    raise KickdoorError(f"{address} has no workers; run `dask worker {address}`")
                time.sleep(0.1)
        except KickdoorError:
            raise
        except Exception as error:  # which one depends on how far the client has got with closing
            message = f"the scheduler at {address} no longer answers; start it again"
            raise KickdoorError(message) from error

    with client:
        check()
        yield _Workers(client.get_executor(pure=False), sum(client.nthreads().values()), check)
