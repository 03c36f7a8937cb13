"""Splits games into batches, for this process, for all cores or for a cluster."""

import json
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from concurrent import futures
from contextlib import contextmanager
from itertools import islice

from kickdoor.errors import KickdoorError, needing
from kickdoor.playtest.simulation import Plan, Simulation
from kickdoor.playtest.totals import Totals
from kickdoor.project import packing
from kickdoor.project.build import Build

_BATCH = 4  # games: few, so that the cores end together and Ctrl-C loses little
_CONNECTING_SECONDS = 10

# A worker's last job, so that it compiles once. A forked worker inherits it.
_prepared: dict[tuple[str, str], Simulation] = {}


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
    with _cluster(scheduler) if scheduler else _cores(min(jobs, len(seeds))) as (executor, width):
        running: set[futures.Future[Totals]] = set()
        while True:
            room = islice(batches, 2 * width - len(running))
            running |= {executor.submit(_play, packed, plan, batch) for batch in room}
            if not running:
                return
            done, running = futures.wait(running, return_when=futures.FIRST_COMPLETED)
            yield from map(_result, done)


def _result(future: futures.Future[Totals]) -> Totals:
    try:
        return future.result()
    except Exception as error:
        advice = "each needs this version of Kickdoor, and enough memory"
        raise KickdoorError(
            f"a worker failed ({type(error).__name__}: {error}); {advice}"
        ) from error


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
def _cores(jobs: int) -> Iterator[tuple[futures.Executor, int]]:
    # Forking beside another thread can deadlock.
    context = multiprocessing.get_context("spawn" if threading.active_count() > 1 else None)
    executor = futures.ProcessPoolExecutor(jobs, context, _leave_ctrl_c_to_the_parent)
    try:
        yield executor, jobs
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[futures.Executor, int]]:
    with needing("cluster", "--scheduler"):
        import distributed

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        advice = "start one with `dask scheduler`, and give the address that it prints"
        raise KickdoorError(f"no scheduler answers at {address}; {advice}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECTING_SECONDS)
        except TimeoutError as error:
            raise KickdoorError(f"{address} has no workers; run `dask worker {address}`") from error
        yield client.get_executor(pure=False), sum(client.nthreads().values())
