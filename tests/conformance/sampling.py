"""The checks of `sample_state`, from which a computer player looks ahead without cheating."""

from hc_tui.engine.decisions import STAFF_LEVEL, Decision
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.position import Position
from hc_tui.match.play import Play
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from tests.conformance.playing import MOST_ADVICE, spread

DECISIONS_PLAYED_ON = 2


def a_sample_agrees_with_the_view_and_passes_the_audit(game):
    ruleset = game.loaded.ruleset
    for moment, side, sample in _samples(game, game.sample()):
        where = f"the {side.adjective} sample, at {moment.decision}"
        assert ruleset.view(sample, side) == ruleset.view(moment.state, side), f"the view is not that of {where}"
        assert ruleset.decision(sample) == moment.decision, f"the decision is not that of {where}"
        try:
            ruleset.audit(sample, ())
        except (ValueError, LookupError) as error:
            raise AssertionError(f"the audit fails {where}: {error!r}") from error


def a_sample_keeps_every_unit(game):
    for moment, side, sample in _samples(game, game.sample()):
        true, drawn = (_strength(moment.ruleset, state, side.enemy) for state in (moment.state, sample))
        assert drawn == true, f"the {side.adjective} sample has {drawn} of {true} enemy units, at {moment.decision}"


def a_sample_does_not_vary_with_the_true_secrets(game):
    """Another sample stands for a world that the side cannot tell from the true one."""
    ruleset, codec = game.loaded.ruleset, Codec(game.loaded)
    for moment, side, sample in _samples(game, game.sample()):
        other = _sample(ruleset, moment.state, side, game.seed + 1)
        again = _sample(ruleset, other, side, game.seed)
        assert codec.digest(again) == codec.digest(sample), f"the {side.noun} sample the truth, at {moment.decision}"


def a_sample_plays_on(game):
    """From early in the game, and from the thick of a fight."""
    ruleset = game.loaded.ruleset
    fights = [each for each in game.moments if any(event.results for act in each.acts for event in act.events)]
    for _, _, sample in _samples(game, [*game.sample()[:1], *spread(fights, 1)]):
        play = Play(ruleset, game.seed, Position(sample, {side: ruleset.notes_type() for side in Side}))
        for _ in range(DECISIONS_PLAYED_ON):
            _finish_decision(play)
        ruleset.audit(play.position.state, play.position.notes.values())


ALL = (
    a_sample_agrees_with_the_view_and_passes_the_audit,
    a_sample_keeps_every_unit,
    a_sample_does_not_vary_with_the_true_secrets,
    a_sample_plays_on,
)


def _sample(ruleset, state, side, seed):
    return ruleset.sample_state(ruleset.view(state, side), SeededDice(seed, "sample"))


def _samples(game, moments):
    return ((each, side, _sample(each.ruleset, each.state, side, game.seed)) for each in moments for side in Side)


def _strength(ruleset, state, side):
    """How many units a side is told that it has, on the map or off it."""
    public = ruleset.narrator.public(ruleset.view(state, side))
    return sum(unit["side"] == side for unit in (*public["units"], *public.get("off_map", ())))


def _finish_decision(play):
    asked = play.decision
    for _ in range(MOST_ADVICE):
        if play.decision != asked or not isinstance(asked, Decision):
            return
        play.advise(STAFF_LEVEL)
    raise AssertionError(f"{asked} does not end")
