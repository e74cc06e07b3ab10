"""`make bench`: each figure beside its limit. Times are ratios to a one-label Textual app, measured in turns."""

import sys
import tempfile
from pathlib import Path

from tests.bench import screens

with tempfile.TemporaryDirectory() as scratch:
    figures = list(screens.measure(Path(scratch)))
print(f"{'':<46}{'measured':>10}{'limit':>8}")
for name, value, limit in figures:
    verdict = "" if limit is None else f"{limit:>8}  {'ok' if value <= limit else 'OVER'}"
    print(f"{name:<46}{value:>10.2f}{verdict}")
sys.exit(any(limit is not None and value > limit for _, value, limit in figures))
