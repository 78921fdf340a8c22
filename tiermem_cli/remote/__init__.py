"""The commands that call a running Tiermem. `--help` imports them, so they name the client's types only in quotes."""
