"""What the shared layers ask of every rule set: a presenter that copes with any position, and saves at any decision."""

from collections import Counter

from hc_tui.catalog.setup import agree
from hc_tui.display.scene import Viewer
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.measures import in_units
from hc_tui.geometry.grid import Cell
from hc_tui.maps.choice import draw
from hc_tui.match.match import Match
from hc_tui.sides import Side
from hc_tui.storage.lock import SaveLock
from hc_tui.storage.store import Store
from tests.conformance.checks import citable
from tests.conformance.playing import offered_orders, spread


def test_every_event_has_a_sentence_for_each_side_and_for_a_spectator(game):
    ruleset = game.loaded.ruleset
    for side in (*Side, None):
        for event in filter(None, (ruleset.seen(event, side) for event in game.events)):
            text = in_units(ruleset.presenter.describe_event(event, side).text)
            assert text.isascii()
            assert text[0].isupper() or text[0].isdigit()


def test_the_presenter_copes_with_every_step_of_every_order_wherever_the_cursor_is(game):
    dice = SeededDice(1, "cursor")
    for moment in game.sample():
        ruleset, view = moment.ruleset, moment.view
        presenter, model = ruleset.presenter, ruleset.presenter.scene(view).map
        assert all(span.text.isascii() for row in draw(model).rows() for span in row)
        cursors = [Cell(0, 0), Cell(*model.lattice.area[2:]), *(c.at for c in spread(model.counters, 3))]
        rows = [row for sheet in presenter.briefing(view, Viewer(moment.decision.side)) for row in sheet.rows]
        rows += [row for cursor in cursors for row in presenter.examine(view, cursor).rows]
        for words in offered_orders(ruleset.grammar, view, dice):
            for cursor in cursors:
                rows += [row for n in range(len(words)) for row in presenter.focus(view, words[:n], cursor).rows]
        assert {row.rule for row in rows} <= {"", *citable(ruleset)}


def test_verbs_that_share_a_key_are_never_offered_together_except_as_one_menu(game):
    for moment in game.sample():
        grammar = moment.ruleset.grammar
        verbs = [grammar.verbs[word] for word in grammar.choices(moment.view).words]
        keys = Counter(key for key, _ in {(verb.key, verb.group or verb.word) for verb in verbs if verb.key})
        assert max(keys.values()) == 1


def test_a_save_file_at_any_decision_resumes_to_the_same_digest(game, tmp_path):
    terms = agree(game.loaded, game.loaded.scenario.only_side or "both", options=game.options, seed=game.seed)
    for number, moment in enumerate(spread(game.sample(), 5)):
        match = Match(game.loaded, terms, Store(SaveLock(path := tmp_path / f"{number}.hcsave")), moment.position)
        play = match.play()
        play.advise("random")
        match.commit(play)
        match.close()
        resumed = Match.resume(SaveLock(path))
        resumed.close()
        assert resumed.codec.digest(resumed.position.state) == match.codec.digest(match.position.state)
        assert (resumed.position.notes, resumed.position.draws) == (match.position.notes, match.position.draws)
