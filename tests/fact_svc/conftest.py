import asyncio

import pytest

from tests.fact_svc.rig import Rig


@pytest.fixture
def rig(new_database):
    """With a database of its own, since jobs are claimed across all owners."""
    with asyncio.Runner() as runner:
        rig = Rig(runner, new_database())
        yield rig
        rig.close()
