import pytest
from attrs import evolve

from hc_tui.catalog.setup import agree
from hc_tui.engine.errors import Refusal
from hc_tui.match.match import Match
from hc_tui.match.shared_seat import SharedSeat
from hc_tui.sides import Side
from hc_tui.storage import disk
from hc_tui.storage.lock import SaveLock
from tests.games import a_move, shipped_scenario


@pytest.fixture
def seats(tmp_path):
    def sit(scenario="beda-fomm", name="game", **options):
        terms = evolve(
            agree(shipped_scenario(scenario), "both", seed=1), players={Side.AXIS: "ann", Side.ALLIES: "bob"}
        )
        Match.begin(shipped_scenario(scenario), terms, SaveLock(path := tmp_path / f"{name}.hcsave")).close()
        return [SharedSeat(path, side, **options) for side in (*Side, None)]

    return sit


def work(seat):
    seat.catch_up()
    while seat.computing:
        seat.collect(seat.wait())


def play_until(players, reached):
    while not reached():
        for seat in players:
            work(seat)
            if not (seat.waiting or reached()):
                seat.delegate()
                work(seat)


@pytest.fixture
def moving(seats):
    axis, allies, watcher = seats()
    play_until([allies, axis], lambda: "Axis movement" in axis.decision.phase)
    allies.catch_up()
    return axis, allies, watcher


def test_an_order_against_a_stale_state_is_refused_whichever_process_moved_it_on(moving):
    axis, *_ = moving
    twin, order, revision = SharedSeat(axis.path, Side.AXIS), a_move(axis).split(), axis.revision
    axis.submit(order, revision)
    for seat in (axis, twin):
        with pytest.raises(Refusal, match="moved on"):
            seat.submit(["end"], revision)
    assert len(SharedSeat(axis.path, None).view.battle.acted) == 1


def test_the_others_follow_each_order_and_each_undo(moving):
    axis, allies, _ = moving
    axis.submit(a_move(axis).split(), axis.revision)
    assert [event.kind for frame in allies.catch_up() for event in frame.events] == ["moved"]
    with pytest.raises(Refusal, match="not your turn"):
        allies.undo(allies.revision)
    axis.undo(axis.revision)
    assert allies.catch_up()[-1].view.battle.acted == ()
    assert allies.catch_up() == ()


def test_an_order_that_cannot_be_saved_has_not_happened(moving, monkeypatch):
    axis, *_ = moving
    before, order = axis.digest, a_move(axis).split()

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "replace", full)
        with pytest.raises(Refusal, match="No space left"):
            axis.submit(order, axis.revision)
    assert axis.digest == before
    axis.submit(order, axis.revision)
    assert not axis.history().read_through()


def test_a_secret_choice_changes_nothing_that_the_others_are_given(seats):
    told = []
    for card in ("15pz", "ariete"):
        axis, *others = seats("card-battle", card)
        axis.submit(["choose", card], axis.revision)
        told.append([([f.events for f in s.catch_up()], s.digest, s.log, s.history().events([1])) for s in others])
    assert told[0] == told[1]


@pytest.mark.parametrize("asks", [False, True])
def test_dug_in_fire_waits_for_its_player_only_if_they_have_asked_for_it(seats, asks):
    axis, allies, _ = seats("halfaya-pass", other_asks=lambda: asks)

    def fired_unasked():
        return any(getattr(event, "dug_in", False) and event.kind == "shot" for event in allies.log)

    play_until([axis, allies], lambda: allies.decision.reaction or fired_unasked())
    assert (allies.decision.reaction, fired_unasked()) == (asks, not asks)


@pytest.mark.parametrize("scenario", ["beda-fomm", "halfaya-pass", "card-battle", "tunisia", "desert-war"])
@pytest.mark.parametrize("side", Side)
def test_resigning_loses_the_whole_game_whoever_is_to_play(seats, scenario, side):
    seated = seats(scenario)
    next(seat for seat in seated if seat.side is side).resign()
    for seat in seated:
        before = seat.view
        seat.catch_up()
        assert (seat.decision.winner, seat.seed) == (side.enemy, None)
        presenter = seat.ruleset.presenter
        presenter.interludes(before, seat.view, (), seat.viewer)
        assert presenter.scene(seat.view).clock == "Game over"


def test_two_players_share_a_career_and_the_enemy_may_resign_it(seats):
    axis, allies, watcher = seats("career")
    play_until([axis, allies], lambda: "movement" in axis.decision.phase)
    watcher.catch_up()
    assert watcher.view.career.corps == axis.view.career.corps != ()
    allies.resign()
    axis.catch_up()
    assert (axis.decision.winner, axis.decision.text) == (Side.AXIS, "The enemy has resigned")
