from contextlib import contextmanager

import pytest


@pytest.fixture
def without(cluster):
    """`with without("vector"):` runs a block while that service is stopped."""

    @contextmanager
    def stopped(name):
        cluster.stop(name)
        try:
            yield
        finally:
            cluster.start(name)

    return stopped
