"""Times a census on a local cluster, and prints JSON: cluster_driver.py SOUPS SEED."""

import json
import sys
import time

import ca_workbench
from ca_workbench import _cluster
from distributed import Client, LocalCluster

SMALL_TASKS = 400


def main() -> None:
    soups, seed = int(sys.argv[1]), sys.argv[2]
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:

        def worker_seconds() -> float:
            return float(sum(client.run(time.process_time).values()))

        ca_workbench.census(1000, "warm-up", client=client)
        start = time.perf_counter()
        objects = ca_workbench.census(soups, seed, client=client).objects
        seconds = time.perf_counter() - start

        # Many small tasks make the overhead stand out. The scheduler runs in this process.
        small = SMALL_TASKS * _cluster.FIRST_TASK_SOUPS
        start = time.process_time()
        ca_workbench.census(small, seed, threads=1)
        alone = time.process_time() - start
        _cluster.task_size = lambda rate, threads, last: _cluster.FIRST_TASK_SOUPS
        here, there = time.process_time(), worker_seconds()
        ca_workbench.census(small, seed, client=client)
        here, there = time.process_time() - here, worker_seconds() - there
    costs = {
        "coordinator_ms": 1000 * here / SMALL_TASKS,
        "worker_ms": 1000 * (there - alone) / SMALL_TASKS,
    }
    print(json.dumps({"objects": objects, "seconds": seconds, **costs}))


if __name__ == "__main__":
    main()
