from tests.fact_svc.conftest import rig  # noqa: F401
