"""The job queue, and what its workers read and commit."""
