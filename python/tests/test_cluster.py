"""A census on an executor. Dask's workers are processes of this machine, on loopback."""

import multiprocessing
import os
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import lifeplane
from lifeplane import Census


def assert_same(found, soups, **options):
    """The saved form has every sample too, which `==` does not compare."""
    assert found.to_json() == lifeplane.census("demo", soups, **options).to_json()


class Watched(ThreadPoolExecutor):
    """Notes the soups of each task, and lets `fault` fail the task with that number."""

    def __init__(self, fault=lambda number: None):
        super().__init__(2)
        self.fault, self.ranges = fault, []

    def submit(self, search, blank, soups, *more):
        self.ranges.append(soups)
        number = len(self.ranges)
        return super().submit(lambda: self.fault(number) or search(blank, soups, *more))


def test_a_process_pool_gives_the_census_of_one_machine():
    options = {"rule": "HighLife", "symmetry": "C2_4", "max_generations": 2000}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert_same(lifeplane.census("demo", 333, executor=pool, **options), 333, **options)


def test_dask_loses_nothing_with_a_worker_that_is_killed(tmp_path):
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "scheduler_kwargs": scheduler, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        victim, amounts = next(iter(client.run(os.getpid).values())), []

        def progress(amount):
            amounts.append(amount)
            if len(amounts) == 3:
                os.kill(victim, 9)

        found = lifeplane.census("demo", 4000, executor=client.get_executor(), progress=progress)
        assert victim not in client.run(os.getpid, on_error="ignore").values()
        with pytest.raises(TypeError, match="get_executor"):
            lifeplane.census("demo", 1, executor=client)
    assert sum(amounts) == 4000
    assert_same(found, 4000)


def test_tasks_in_flight_are_bounded_and_those_that_fail_go_again():
    done = []

    def progress(amount):
        done.append(amount)
        assert len(set(pool.ranges)) - len(done) < 3

    with Watched(lambda number: number % 5 == 0 and 1 / 0) as pool:
        found = lifeplane.census(
            "demo", 205, executor=pool, soups_per_task=10, max_tasks=3, progress=progress
        )
    assert len(pool.ranges) > len(done) == 21
    assert_same(found, 205)


@pytest.mark.parametrize("error", [ZeroDivisionError, BrokenExecutor])
def test_a_search_that_fails_carries_on_from_its_checkpoint(error, tmp_path):
    def fault(number):
        if 50 in pool.ranges[number - 1]:
            raise error

    options = {"checkpoint": tmp_path / "demo.json", "soups_per_task": 10, "max_tasks": 2}
    with Watched(fault) as pool, pytest.raises(error):
        lifeplane.census("demo", 200, executor=pool, **options)
    kept = Census.from_json(options["checkpoint"].read_text()).soups
    amounts = []
    with Watched() as pool:
        found = lifeplane.census("demo", 200, executor=pool, progress=amounts.append, **options)
    assert 40 <= kept == 200 - sum(map(len, pool.ranges)) and sum(amounts) == 200
    assert_same(found, 200)
    assert_same(lifeplane.census("demo", 250, **options), 250)


def test_checkpoints_are_written_as_the_search_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(lifeplane._census, "CHECKPOINT_SECONDS", 0)
    path, saved = tmp_path / "demo.json", []

    def progress(_):
        saved.append(Census.from_json(path.read_text()).soups)

    lifeplane.census("demo", 30, checkpoint=path, soups_per_task=10, progress=progress)
    assert saved == [0, 10, 20]


def test_an_executor_that_shuts_down_ends_the_search():
    with ThreadPoolExecutor(1) as pool, pytest.raises((CancelledError, RuntimeError)):
        lifeplane.census("demo", 10**4, executor=pool, progress=lambda _: pool.shutdown(cancel_futures=True))


def test_another_searchs_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "demo.json"
    lifeplane.census("demo", 20, checkpoint=path)
    before = path.read_text()
    for seed, soups, cause in [("other", 30, "seeds"), ("demo", 10, "past 10 soups")]:
        with pytest.raises(ValueError, match=cause):
            lifeplane.census(seed, soups, checkpoint=path)
    assert path.read_text() == before
    with pytest.raises(FileNotFoundError):
        lifeplane.census("demo", 10**15, checkpoint=tmp_path / "missing/demo.json")
