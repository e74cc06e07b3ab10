"""The figures with which `simulate` ends, as lines or as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from statistics import fmean

from attrs import asdict

from hc_tui.engine.decisions import Outcome
from hc_tui.sides import Side
from hc_tui.simulate.statistics import Band, bands, shares

_LONGEST_BAR = 40


def summary_lines(outcomes: Sequence[Outcome], levels: Mapping[Side, str]) -> Iterator[str]:
    yield f"{'':<18}{'games':>6}{'rate':>6}   95% interval"
    for winner, share in shares(outcomes).items():
        name = f"{winner.noun} ({levels[winner]})" if winner else "Drawn"
        low, high = share.interval
        yield f"{name:<18}{share.count:>6}{share.rate:>6.0%}   {low:>4.0%} to {high:>4.0%}"
    margins = [outcome.margin for outcome in outcomes]
    yield ""
    yield f"Margin (the Axis lead), mean {fmean(margins):+.1f}"
    yield from _histogram(bands(margins))


def summary_json(outcomes: Sequence[Outcome]) -> dict[str, object]:
    margins = [outcome.margin for outcome in outcomes]
    rates = {
        str(winner or "drawn"): {
            "games": share.count,
            "rate": round(share.rate, 4),
            "interval": [round(end, 4) for end in share.interval],
        }
        for winner, share in shares(outcomes).items()
    }
    return {**rates, "mean_margin": round(fmean(margins), 4), "margins": [asdict(band) for band in bands(margins)]}


def _histogram(rows: Sequence[Band]) -> Iterator[str]:
    scale = max(_LONGEST_BAR, *(band.games for band in rows))
    for band in rows:
        label = f"{band.least:+}" if band.least == band.most else f"{band.least:+} to {band.most:+}"
        bar = "#" * ceil(band.games * _LONGEST_BAR / scale)
        yield f"{label:>12} |{bar} {band.games or ''}".rstrip()
