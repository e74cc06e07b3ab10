"""The checks that nobody learns what they should not: neither the enemy, nor a player who is also watching."""

from attrs import fields

from hc_tui.display.scene import Viewer
from hc_tui.engine.decisions import Decision
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.random_player import RANDOM
from hc_tui.match.play import Play
from hc_tui.sides import Side
from tests.conformance.playing import offered_orders, spread

SECRET_VERBS = {"desert-leader": {"plot", "answer"}, "western-desert": {"fire"}}
"""By the rule book, the orders that are secret although the decision in which they are given is not sealed."""


def secrets_do_not_reach_the_other_side(game):
    """Whichever secret order is given, or none, the enemy and a spectator are told the same until it is revealed."""
    compared = compare_secret_orders(game)
    assert compared or not _has_secrets(game), "the game has secrets, but no secret order was tried: see SECRET_VERBS"


def a_spectator_knows_only_what_each_side_knows(game):
    """Either side could work out a spectator's view from its own, so watching tells it nothing."""
    ruleset = game.loaded.ruleset
    for moment in (*game.sample(2), *spread(game.moments, 12)):
        watched = ruleset.view(moment.state, None)
        for side in Side:
            known = as_state(ruleset, ruleset.view(moment.state, side))
            assert ruleset.view(known, None) == watched, f"the view tells the {side.noun} more, at {moment.decision}"
            assert ruleset.decision(known) == moment.decision, f"the decision tells the {side.noun} more"


def a_spectator_hears_only_what_each_side_hears(game):
    """Even that there was an event is news, so each side must be able to tell whether a spectator heard it."""
    seen = game.loaded.ruleset.seen
    for event in game.events:
        for side in Side:
            heard = seen(event, side)
            assert (heard and seen(heard, None)) == seen(event, None), f"{event} tells the {side.noun} more"


def a_spectator_is_shown_only_what_each_side_could_work_out(game):
    """Views that are equal may still differ in the order of a dict, which screens and lists give away."""
    ruleset = game.loaded.ruleset
    for moment in spread(game.moments, 2):
        shown = _all_that_is_shown(ruleset, moment.state)
        for side in Side:
            known = as_state(ruleset, ruleset.view(moment.state, side))
            assert _all_that_is_shown(ruleset, known) == shown, f"the screen tells the {side.noun} more"


ALL = (
    secrets_do_not_reach_the_other_side,
    a_spectator_knows_only_what_each_side_knows,
    a_spectator_hears_only_what_each_side_hears,
    a_spectator_is_shown_only_what_each_side_could_work_out,
)


def as_state(ruleset, view):
    """A view holds a state that has lost its secrets, or the parts of one."""
    parts = {field.name: getattr(view, field.name) for field in fields(type(view))}
    whole = next((part for part in parts.values() if isinstance(part, ruleset.state_type)), None)
    return whole or ruleset.state_type(**{field.name: parts[field.name] for field in fields(ruleset.state_type)})


def compare_secret_orders(game):
    """Returns the verbs of the orders that led to a state other than the one that they were compared with."""
    dice, compared = SeededDice(game.seed, "secrets"), set()
    for moment in game.sample(2):
        firsts = {}
        for verb, play in _secret_plays(moment, dice):
            if not firsts:
                firsts[moment.decision] = moment.state, _all_that_is_told(moment.resumed(), moment.decision.side.enemy)
            news = _all_that_is_told(play, moment.decision.side.enemy)
            state, told = firsts.setdefault(play.decision, (play.position.state, news))
            assert news == told, f"'{verb}' reaches the other side, at {moment.decision}"
            if state != play.position.state:
                compared.add(verb)
    return compared


def _secret_plays(moment, dice):
    grammar, is_sealed = moment.ruleset.grammar, moment.decision.sealed
    verbs = None if is_sealed else SECRET_VERBS.get(moment.ruleset.id, ())
    for words in offered_orders(grammar, moment.view, dice, each=3, verbs=verbs):
        if not grammar.verbs[words[0]].drastic:
            play = moment.resumed()
            play.give(grammar.read(moment.view, words))
            if not is_sealed or (isinstance(play.decision, Decision) and play.decision.sealed):
                yield words[0], play


def _has_secrets(game):
    """Judged by what the rule set does, not by what it declares."""
    ruleset = game.loaded.ruleset
    return any(ruleset.seen(event, side) != event for event in game.events for side in Side) or any(
        moment.decision.secret or as_state(ruleset, ruleset.view(moment.state, None)) != moment.state
        for moment in game.moments
    )


def _all_that_is_told(play, side):
    ruleset, state = play.ruleset, play.position.state
    told = [play.decision]
    for viewer in (side, None):
        told += [
            ruleset.view(state, viewer),
            [seen for act in play.acts for event in act.events if (seen := ruleset.seen(event, viewer))],
        ]
    view = ruleset.view(state, side)
    for words in offered_orders(ruleset.grammar, view, SeededDice(0, "told"), each=2):
        told += [words, ruleset.preview(view, ruleset.grammar.read(view, words))]
    if play.decision.side is side:
        for level in (RANDOM, *ruleset.levels):
            answer = Play(ruleset, 0, play.position)
            answer.advise(level)
            told.append([act.order for act in answer.acts])
    return told


def _all_that_is_shown(ruleset, state):
    """On the screen, in text and JSON modes, in the report and in the save's summary."""
    view, presenter = ruleset.view(state, None), ruleset.presenter
    return [
        presenter.scene(view),
        presenter.briefing(view, Viewer(None)),
        presenter.whereabouts(view),
        ruleset.narrator.public(view),
        ruleset.narrator.survey(view),
        ruleset.narrator.units(view, "all"),
        ruleset.chronicler.account(view),
    ]
