"""A Dask cluster for tests."""

from distributed import LocalCluster


def on_loopback(workers, processes=True):
    return LocalCluster(
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Even with no dashboard, the scheduler opens a port for its health checks.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        worker_dashboard_address="127.0.0.1:0",
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
    )
