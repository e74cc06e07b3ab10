"""`make bench`: each figure beside its limit. Times are ratios to a yardstick that is measured in the same run."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import hexes, host, saves, scaling, screens, thinking

PARTS = {"screens": screens, "thinking": thinking, "scaling": scaling, "hexes": hexes, "saves": saves, "host": host}


def is_over(part):
    print(f"{part:<52}{'measured':>10}{'limit':>8}")
    over = False
    with tempfile.TemporaryDirectory() as scratch:
        for name, value, limit in PARTS[part].measure(Path(scratch)):
            verdict = "" if limit is None else f"{limit:>8}  {'ok' if value <= limit else 'OVER'}"
            print(f"{name:<52}{value:>10.2f}{verdict}", flush=True)
            over |= limit is not None and value > limit
    return over


parts = sys.argv[1:] or list(PARTS)
if not PARTS.keys() >= set(parts):
    sys.exit(f"usage: python -m tests.bench [{'|'.join(PARTS)}]...")
if len(parts) == 1:
    sys.exit(is_over(parts[0]))
# A process each, since the caches and the heap that one part leaves behind would skew the ratios of the next.
statuses = [subprocess.run([sys.executable, "-m", "tests.bench", part]).returncode for part in parts]
sys.exit(any(statuses))
