"""Background work: the worker that leases jobs, and the change feed that most of them follow."""
