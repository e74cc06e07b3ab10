"""Fit the model of a battle to trials: print the figures for the career's tables, and write those of the aftermath."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np

from hc_tui.rulesets.high_command.ai.career.forecast import AN_AIRCRAFT
from tests.games import shipped_scenario

FITTED = Path(__file__).with_name("fitted.json")
SCENARIO = shipped_scenario("career").scenario
RATES = SCENARIO.career.rates
_STEPS = 12


def priors():
    """Each figure's present value, and how far the trials may move it. A Motorised base sets the scale."""
    traits = (trait for trait in SCENARIO.traits.values() if trait.id not in SCENARIO.staff_cards)
    return {
        **{("might", kind): (might, 1e-3 if kind == "motorised" else might / 8) for kind, might in RATES.might.items()},
        **{("trait", trait.id): (trait.worth, abs(trait.worth) / 3) for trait in traits},
        **{("card", card.id): (card.worth, card.worth / 3) for card in SCENARIO.staff_cards.values()},
        ("air", "aircraft"): (AN_AIRCRAFT, 6),
        **{("even", key): (terms.even, terms.even / 20) for key, terms in RATES.missions.items()},
        **{("hardness", key): (terms.hardness, 8) for key, terms in RATES.missions.items()},
        **{("steepness", key): (terms.steepness, 12) for key, terms in RATES.missions.items()},
        ("recruit", "edge"): (0, 3),
    }


class Model:
    def __init__(self, rows, names):
        self._at = {group: [n for n, name in enumerate(names) if name[0] == group] for group, _ in names}
        self._ids = {group: [names[n][1] for n in at] for group, at in self._at.items()}
        self._armies = [
            [np.array(part) for part in zip(*(self._army(row[side]) for row in rows), strict=True)]
            for side in ("ours", "theirs")
        ]
        self._mission = np.array([self._ids["even"].index(row["mission"]) for row in rows])
        self._way = np.array([1 if row["attacks"] else -1 for row in rows])
        self._by_recruit = np.array([row["level"] == "recruit" for row in rows])

    def edge(self, figures):
        """The logarithm of the odds on the corps."""
        of = {group: figures[at] for group, at in self._at.items()}
        ours, theirs = (
            bases @ of["might"] + (trained @ of["might"]) @ of["trait"] / 100 + cards @ of["card"] + air * of["air"]
            for bases, trained, cards, air in self._armies
        )
        lead = np.log(ours / theirs) - self._way * np.log(of["even"][self._mission] / 100)
        lead -= np.log(of["hardness"][self._mission] / 100)
        return of["steepness"][self._mission] / 10 * lead + self._by_recruit * of["recruit"]

    def _army(self, army):
        kinds, traits = self._ids["might"], self._ids["trait"]
        bases, trained = np.zeros(len(kinds)), np.zeros((len(traits), len(kinds)))
        for division in army["divisions"]:
            for kind, count in division["bases"].items():
                bases[kinds.index(kind)] += count
                for trait in (each for each in division["traits"] if each in traits):
                    trained[traits.index(trait), kinds.index(kind)] += count * SCENARIO.traits[trait].is_for(
                        SCENARIO.units[kind]
                    )
        return bases, trained, [army["cards"].count(card) for card in self._ids["card"]], army["aircraft"]


def fitted(rows):
    """The likeliest figures, with their standard errors, by Gauss and Newton's method."""
    names = list(priors())
    prior, spread = np.array(list(priors().values()), float).T
    model, won, figures = Model(rows, names), np.array([row["won"] for row in rows], float), prior.copy()
    for _ in range(_STEPS):
        edge = model.edge(figures)
        chance = 1 / (1 + np.exp(-edge))
        slopes = np.column_stack([(model.edge(figures + step) - edge) / 1e-3 for step in np.eye(len(names)) * 1e-3])
        curvature = slopes.T @ (slopes * (chance * (1 - chance))[:, np.newaxis]) + np.diag(spread**-2)
        figures += np.linalg.solve(curvature, slopes.T @ (won - chance) - (figures - prior) / spread**2) / 2
    return dict(zip(names, zip(figures, np.sqrt(np.diag(np.linalg.inv(curvature))), strict=True), strict=True))


def aftermaths(rows):
    """For each mission, part and result: how often the bonus is earned, and the shares of the bases that are lost."""
    cases = defaultdict(list)
    for row in (row for row in rows if row["level"] == "veteran"):
        for side, is_ours in (("ours", True), ("theirs", False)):
            part = "attack" if row["attacks"] == is_ours else "defend"
            result = "won" if row["won"] == is_ours else "lost"
            cases[f"{row['mission']} {part} {result}"].append((row, row[side]["divisions"]))

    def share(armies, count):
        return round(
            sum(each[count] for army in armies for each in army)
            / sum(sum(each["bases"].values()) - 1 for army in armies for each in army),
            3,
        )

    return {
        key: {
            "bonus": round(fmean(row["bonus"] for row, _ in found), 3),
            "broken_off": round(fmean(row["ending"] == "broken_off" for row, _ in found), 3),
            "overrun": round(fmean(each["overrun"] for _, army in found for each in army), 3),
            **{count: share([army for _, army in found], count) for count in ("destroyed", "boxed")},
        }
        for key, found in sorted(cases.items())
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.career.fit", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="what tests.bench.career.trials has written")
    rows = [json.loads(line) for path in parser.parse_args().files for line in path.read_text().splitlines()]
    figures = fitted(rows)
    print(f"{len(rows)} battles\n{'':<34}{'now':>6}{'fitted':>8}{'error':>7}")
    for name, (figure, error) in figures.items():
        print(f"{' '.join(name):<34}{priors()[name][0]:>6}{figure:>8.1f}{error:>7.1f}")
    model = {"recruit": round(figures["recruit", "edge"][0], 2), "aftermaths": aftermaths(rows)}
    FITTED.write_text(json.dumps(model, indent=1) + "\n")


if __name__ == "__main__":
    main()
