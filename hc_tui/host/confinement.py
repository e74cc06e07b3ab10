"""What holds for every process that works for a player."""

import logging
import os
import resource
import signal
import sys
import threading
from contextlib import suppress

from hc_tui.host.home import Home
from hc_tui.host.limits import MOST_MEMORY
from hc_tui.player.crashes import write_crash_log


def confine(home: Home) -> None:
    """Whatever Python would print of a fault goes to the host's logs, and not to the player."""

    def log(fault: "threading.ExceptHookArgs | sys.UnraisableHookArgs") -> None:
        if fault.exc_value:
            write_crash_log(fault.exc_value, [home.logs])

    threading.excepthook = sys.unraisablehook = log
    logging.disable()
    os.umask(0o077)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)
