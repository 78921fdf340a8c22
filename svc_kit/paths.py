"""Where Tiermem keeps files when it is not told.

Under root they stay out of root's home, which the embedded PostgreSQL, running as another user, can't enter.
"""

import os
from pathlib import Path

import platformdirs


def default_cache_dir() -> Path:
    return Path("/var/cache/tiermem") if os.geteuid() == 0 else platformdirs.user_cache_path("tiermem")


def default_data_dir() -> Path:
    return Path("/var/lib/tiermem") if os.geteuid() == 0 else platformdirs.user_data_path("tiermem")
