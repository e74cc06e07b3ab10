from tests.games import give, new_game, staff_until
from tests.text.talking import talk, typed


def test_in_hot_seat_a_standing_order_is_acknowledged_and_its_end_is_told(profile):
    said = talk(profile, new_game(profile, side="both"), "end", "end", "fall-back tenth-hq", *["end"] * 16)
    assert "10th Army will fall back" in said
    assert "stops for orders" in said


def test_a_warning_is_put_in_words_at_a_terminal(profile):
    seat = new_game(profile)
    while seat.decision.phase != "Axis movement":
        give(seat, "end")
    base = seat.ruleset.grammar.choices(seat.view, ["move"]).words[0]
    source = typed(f"move {base} {seat.ruleset.grammar.choices(seat.view, ['move', base]).words[0]}", "end")
    source.isatty = lambda: True
    assert "have no orders. Go on? If so, type 'end' again." in talk(profile, seat, source=source)
    assert seat.decision.turn == 1


def test_an_attack_is_weighed_in_words(profile):
    seat = new_game(profile, side="both")
    give(seat, "end", "end")
    assert "All in command" in talk(profile, seat, "odds attack tenth-hq combe-r1")


def test_a_program_is_told_its_own_intents_and_air_target(profile):
    seat = staff_until(new_game(profile, "card-battle", level="recruit"), "movement")
    own, enemy = (seat.view.battle.troops(side)[0] for side in (seat.side, seat.side.enemy))
    give(seat, f"intent {own.id} tanks-lead", f"harry {enemy.id}")
    public = seat.ruleset.narrator.public(seat.view)
    assert (public["intents"], public["air_target"]) == ({own.division: "tanks-lead"}, enemy.division)


def test_an_intent_and_an_air_target_are_logged_for_their_own_side_alone(profile):
    seat = staff_until(new_game(profile, "card-battle", level="recruit"), "movement")
    battle = seat.view.battle
    own, enemy = (battle.troops(side)[0] for side in (seat.side, seat.side.enemy))
    give(seat, f"intent {own.id} tanks-lead", f"harry {enemy.id}", f"harry {enemy.id}")
    ours, theirs = (battle.formations[base.division].name for base in (own, enemy))
    assert [seat.ruleset.presenter.describe_event(event, seat.side).text for event in seat.log[-3:]] == [
        f"{ours}: tanks lead.",
        f"Your aircraft will harry {theirs}.",
        f"Your aircraft are called off {theirs}.",
    ]
    assert not any(seat.ruleset.seen(event, seat.side.enemy) for event in seat.log[-3:])
