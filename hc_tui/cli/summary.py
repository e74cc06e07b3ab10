"""The figures with which `simulate` ends, as lines or as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from statistics import fmean

from attrs import asdict

from hc_tui.engine.decisions import CareerSummary, Outcome
from hc_tui.engine.measures import counted
from hc_tui.sides import Side
from hc_tui.simulate.duplicate import Pairs
from hc_tui.simulate.statistics import Band, Share, bands, shares

_LONGEST_BAR = 40


def summary_lines(outcomes: Sequence[Outcome], levels: Mapping[Side, str]) -> Iterator[str]:
    names: dict[Side | None, str] = {side: f"{side.noun} ({levels[side]})" for side in Side}
    if careers := [outcome.career for outcome in outcomes if outcome.career]:
        yield from _career_lines(careers, names, shares(outcomes)[careers[0].side])
        return
    names[None] = "Drawn"
    yield from _rates({names[winner]: share for winner, share in shares(outcomes).items()})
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


def pairs_lines(pairs: Pairs, names: Mapping[Side, str]) -> Iterator[str]:
    """`names` are the players as they sat in the first game."""
    played = counted(len(pairs.leads), "pair")
    tally = f"won {pairs.won}, tied {pairs.tied}, lost {pairs.lost}"
    yield f"{names[Side.AXIS]} against {names[Side.ALLIES]}, {played}: {tally}"
    low, high = pairs.share.interval
    yield f"Share of pairs, a tie as half: {pairs.share.rate:.0%} (95% interval {low:.0%} to {high:.0%})"
    reach = " (95% interval {:+.1f} to {:+.1f})".format(*pairs.lead_interval) if pairs.lead_interval else ""
    yield f"Mean lead, a game: {pairs.mean_lead:+.1f}{reach}"


def pairs_json(pairs: Pairs, names: Mapping[Side, str]) -> dict[str, object]:
    return {
        "player": names[Side.AXIS],
        "opponent": names[Side.ALLIES],
        "won": pairs.won,
        "tied": pairs.tied,
        "lost": pairs.lost,
        "rate": round(pairs.share.rate, 4),
        "interval": [round(end, 4) for end in pairs.share.interval],
        "leads": pairs.leads,
        "mean_lead": round(pairs.mean_lead, 4),
        "lead_interval": pairs.lead_interval and [round(end, 4) for end in pairs.lead_interval],
    }


def _career_lines(careers: Sequence[CareerSummary], names: Mapping[Side | None, str], won: Share) -> Iterator[str]:
    """They are all of one side, length and posting."""
    first, endings = careers[0], Counter(career.ending for career in careers)
    terms = f"{counted(first.length, 'battle')} at posting {first.posting}"
    yield f"Careers of {terms}: {names[first.side]} against {names[first.side.enemy]}"
    yield from _rates({"Careers won": won})
    yield ""
    yield f"Endings: {', '.join(f'{ending} {count}' for ending, count in endings.most_common())}"
    victories, battles = fmean(each.victories for each in careers), fmean(each.battles for each in careers)
    yield f"Battles, mean: {victories:.1f} won of {battles:.1f} fought"


def _rates(rows: Mapping[str, Share]) -> Iterator[str]:
    width = max(18, *map(len, rows))
    yield f"{'':<{width}}{'games':>6}{'rate':>6}   95% interval"
    for name, share in rows.items():
        low, high = share.interval
        yield f"{name:<{width}}{share.count:>6}{share.rate:>6.0%}   {low:>4.0%} to {high:>4.0%}"


def _histogram(rows: Sequence[Band]) -> Iterator[str]:
    scale = max(_LONGEST_BAR, *(band.games for band in rows))
    for band in rows:
        label = f"{band.least:+}" if band.least == band.most else f"{band.least:+} to {band.most:+}"
        bar = "#" * ceil(band.games * _LONGEST_BAR / scale)
        yield f"{label:>12} |{bar} {band.games or ''}".rstrip()
