import json
import os
import signal
import subprocess
import sys
import time

import ca_workbench as ca
import pytest
from distributed import Client, LocalCluster

SOUPS = 20_000
SEED = "reference_"


@pytest.fixture(scope="module")
def single_run():
    return ca.census(SOUPS, SEED)


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(**options, dashboard_address=None) as cluster, Client(cluster) as client:
        yield client


def test_counts_are_apgsearchs(single_run):
    commonest = {"xs4_33": 134_580, "xp2_7": 124_967, "xs6_696": 71_497, "xs7_2596": 21_309}
    assert commonest.items() <= single_run.objects.items()
    assert "xs7_25ac" in ca.classify(ca.soup(SEED, 21)).objects


def test_an_interrupted_census_continues(single_run, tmp_path):
    def stop_early(counted, total):
        if counted >= 1000:
            raise KeyboardInterrupt

    path = tmp_path / "census.json"
    with pytest.raises(KeyboardInterrupt):
        ca.census(SOUPS, SEED, checkpoint=path, progress=stop_early, threads=1)
    assert 1000 <= json.loads(path.read_text())["soups"] < SOUPS
    with pytest.raises(ca.InputError, match="another census"):
        ca.census(SOUPS, "other", checkpoint=path)
    assert ca.census(SOUPS, checkpoint=path) == single_run


def test_a_checkpoint_in_use_is_refused(tmp_path):
    path, refusals = tmp_path / "census.json", []

    def start_another(counted, total):
        with pytest.raises(ca.InputError, match="in use by another run") as refusal:
            ca.census(10, SEED, checkpoint=path)
        refusals.append(refusal.value)

    ca.census(10, SEED, checkpoint=path, progress=start_another)
    assert refusals
    assert ca.census(20, SEED, checkpoint=path).soups == 20


def test_a_rule_table_reaches_the_workers(client):
    assert ca.census(40, SEED, "wireworld", client=client) == ca.census(40, SEED, "wireworld")


def test_an_explosive_rule_is_recognised(client):
    for where in (None, client):
        with pytest.raises(ca.LimitError, match="bounded grid"):
            ca.census(SOUPS, SEED, "maze", client=where, max_work=50_000)


def test_killing_a_worker_loses_nothing(single_run, client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(counted, total):
        if counted >= 500 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    assert ca.census(SOUPS, SEED, client=client, progress=kill_one) == single_run
    assert not victims


COORDINATOR = f"""
import sys, time, distributed, ca_workbench
client = distributed.Client(sys.argv[1])
dawdle = lambda counted, total: time.sleep(0.6)
ca_workbench.census({SOUPS}, {SEED!r}, client=client, checkpoint=sys.argv[2], progress=dawdle)
"""


def test_killing_the_coordinator_loses_nothing(single_run, client, tmp_path):
    path = tmp_path / "census.json"

    def saved():
        return json.loads(path.read_text())["soups"] if path.exists() else 0

    command = [sys.executable, "-c", COORDINATOR, client.scheduler.address, path]
    with subprocess.Popen(command) as coordinator:
        while saved() < 200 and coordinator.poll() is None:
            time.sleep(0.02)
        coordinator.kill()
    assert 200 <= saved() < SOUPS
    assert ca.census(SOUPS, SEED, client=client, checkpoint=path) == single_run
    assert json.loads(path.read_text()) == single_run.to_dict()


def test_enough_waits_for_an_adaptive_cluster_to_grow(client):
    def stop_when_wanted(counted, total):
        wanted = client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.adaptive_target())
        if wanted > 2:
            raise KeyboardInterrupt
        assert time.monotonic() < deadline, f"it still asks for {wanted} workers"

    deadline = time.monotonic() + 120
    with pytest.raises(KeyboardInterrupt):
        ca.census(1e9, SEED, client=client, progress=stop_when_wanted)


def test_given_soups_count_as_those_of_the_seed(tmp_path):
    def soups(count):
        return (ca.soup(SEED, index) for index in range(count))

    path = tmp_path / "census.json"
    ca.census_of(soups(30), checkpoint=path)
    with pytest.raises(ca.InputError, match="another census"):
        ca.census_of(["glider"] * 40, checkpoint=path)
    result = ca.census_of(soups(80), checkpoint=path)
    assert result.objects == ca.census(80, SEED).objects
    assert ca.periods_and_speeds(result)["p4 c/4 diagonal"] == ["xq4_153"]
    assert "xp2_318c" in ca.classify(ca.soup(result, result.samples["xp2_318c"][0])).objects
