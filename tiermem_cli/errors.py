"""How a command fails. This imports nothing, so that catching it costs `--help` no time."""


class CommandError(Exception):
    """One line for the user: the cause and the cure."""
