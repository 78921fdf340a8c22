"""A script that sets up a child's process and then becomes the child.

The supervisor can't do this between fork and exec, since forking is unsafe once gRPC has started. The orders come
on standard input, and only when the pid is in the ledger, so no child ever runs unrecorded.
"""

import json
import os
import resource
import signal
import sys


def main() -> None:
    if not (text := sys.stdin.buffer.read()):
        return
    orders = json.loads(text)
    # Ignored signals stay ignored across exec. A shell's `&` ignores SIGINT, and Python ignores the last two.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would put users' words on disk
    os.umask(0o077)
    os.nice(orders["nice"])
    if orders["cwd"]:
        os.chdir(orders["cwd"])  # before the user changes: the new one may have no way in
    if orders["user"]:
        uid, gid = orders["user"]
        os.setgroups([])
        os.setgid(gid)
        os.setuid(uid)
    os.execvp(sys.argv[1], sys.argv[1:])


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Can't run {sys.argv[1]}: {error.strerror}")
