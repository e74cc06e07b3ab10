import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from hc_tui.cli.odds import command
from hc_tui.engine.errors import BadInput


def odds(line):
    result = CliRunner().invoke(command, line, catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.mark.parametrize(
    ("shot", "hit", "save", "loss"),
    [
        ("german-tank cruiser-tank", "5+", "5+", "2/9"),
        ("88mm infantry-tank", "5+", "none", "1/3"),
        ("italian-foot infantry-tank", "6", "4+", "1/12"),
        ("artillery foot --dug-in", "5+", "4+", "1/6"),
        ("motorised german-tank --cover", "5+", "4+", "1/6"),
        ("artillery foot --dug-in --cover", "5+", "3+", "1/9"),
        ("foot recon --cover", "5+", "4+", "1/6"),
        ("foot recon --dug-in", "5+", "5+", "2/9"),
        ("foot artillery --wadi", "5+", "5+", "2/9"),
        ("tiger recon --cover", "5+", "none", "1/3"),
        ("anti-tank light-tank", "5+", "none", "1/3"),
        ("anti-tank recon", "5+", "5+", "2/9"),
        ("italian-foot recon", "5+", "5+", "2/9"),
        ("folgore cruiser-tank", "5+", "5+", "2/9"),
        ("aircraft tiger", "5+", "3+", "1/9"),
        ("recon supply-base --cover --dug-in", "5+", "6", "5/18"),
        ("Aircraft HQ", "5+", "6", "5/18"),
    ],
)
def test_worked_cases(shot, hit, save, loss):
    answer = json.loads(odds(f"{shot} --json"))
    needs = {name: 7 if score == "none" else int(score[0]) for name, score in (("hit", hit), ("save", save))}
    assert (answer["needs"], answer["loss"]) == (needs, loss)
    assert [Fraction(answer[name]) for name in needs] == [Fraction(7 - score, 6) for score in needs.values()]


def test_json_gives_each_reason_with_its_rule():
    assert json.loads(odds("artillery foot --dug-in --json"))["reasons"] == [
        {"throw": "hit", "rule": "firing", "needs": 5, "text": "any shot"},
        {"throw": "save", "rule": "saving-throw", "needs": 6, "text": "its own save"},
        {"throw": "save", "rule": "dug-in", "needs": 4, "text": "dug in"},
    ]


def test_plain_output_shows_the_working():
    assert odds("artillery foot --dug-in --cover").splitlines() == [
        "Artillery against Foot",
        "Hit   5+    33%  any shot: 5+",
        "Save  3+    67%  its own save: 6, then dug in: 4+, then in cover: 3+",
        "Loss  1/9   11%",
    ]


@pytest.mark.parametrize(
    ("shot", "note"),
    [
        ("foot german-tank --cover", "The ground does not help"),
        ("foot german-tank --dug-in", "A trench does not help"),
        ("foot hq", "falls back"),
        ("aircraft supply-base", "air_on_supply"),
    ],
)
def test_a_note_explains_what_the_figures_do_not(shot, note):
    assert note in odds(shot)


@pytest.mark.parametrize(
    ("shot", "message"),
    [
        ("tigre foot", "Did you mean 'tiger'"),
        ("foot cruiser", "Did you mean 'cruiser-tank'"),
        ("aircarft foot", "Did you mean 'aircraft'"),
        ("supply-base foot", "cannot fire"),
        ("88mm aircraft", "cannot be shot at"),
        ("foot foot --cover --wadi", "not both"),
    ],
)
def test_a_shot_that_makes_no_sense_is_explained(shot, message):
    with pytest.raises(BadInput, match=message):
        odds(shot)
