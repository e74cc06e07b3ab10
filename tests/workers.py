"""Workers whose computer player has been tampered with."""

import sys

ENDLESS = """
import os, threading
Play.advise = lambda *_: (os.write(os.open('{pipe}', os.O_WRONLY), b'Pondering'), threading.Event().wait())
"""


def worker_command(tampering):
    script = f"from hc_tui.match.play import Play\nfrom hc_tui.match import thinker\n{tampering}\nthinker.main()"
    return (sys.executable, "-c", script)
