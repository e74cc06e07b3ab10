"""`make bench`: each figure beside its limit. Times are ratios to a yardstick that is measured in the same run."""

import sys
import tempfile
from pathlib import Path

from tests.bench import hexes, host, saves, scaling, screens, thinking

PARTS = {"screens": screens, "thinking": thinking, "scaling": scaling, "hexes": hexes, "saves": saves, "host": host}

if not PARTS.keys() >= set(sys.argv[1:]):
    sys.exit(f"usage: python -m tests.bench [{'|'.join(PARTS)}]...")
print(f"{'':<52}{'measured':>10}{'limit':>8}")
over = False
for part in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as scratch:
        for name, value, limit in PARTS[part].measure(Path(scratch)):
            verdict = "" if limit is None else f"{limit:>8}  {'ok' if value <= limit else 'OVER'}"
            print(f"{name:<52}{value:>10.2f}{verdict}", flush=True)
            over |= limit is not None and value > limit
sys.exit(over)
