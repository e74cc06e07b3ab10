"""A player's standing orders, against an enemy who only ever ends his phases."""

import pytest

from hc_tui.engine.errors import Refusal
from hc_tui.engine.position import Position
from hc_tui.geometry.grid import Cell, squared, within
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.battle import Phase
from hc_tui.rulesets.high_command.rules.events import Crossed, StrikeCalled
from hc_tui.rulesets.high_command.rules.headquarters import disperse_hq, in_command
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.remarks import Halt, Halted, Ordered
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import table

DIVISION = ["recon 3,4", "artillery 9,4", "hq 9,6", "motorised 6,3", "motorised 6,5", "german-tank 6,7", "88mm 3,6"]
FAR_OFF = ["foot 46,23"]


class Field:
    def __init__(self, axis=DIVISION, allies=FAR_OFF, **rest):
        game = table(axis=axis, allies=allies, phase="movement", **rest).game
        self.play = Play(RULESET, 1, Position(game, dict.fromkeys(Side, Notes())))

    @property
    def battle(self):
        return self.play.position.state.battle

    @property
    def standing(self):
        return self.play.position.notes[Side.AXIS].standing

    def at(self, base):
        return self.battle.bases[base].at

    def told(self, kind):
        return [event for act in self.play.acts for event in act.events if isinstance(event, kind)]

    def give(self, words):
        self.play.give(RULESET.grammar.read(RULESET.view(self.play.position.state, self.battle.decider), words.split()))
        return self

    def next_turn(self):
        turn = self.battle.turn
        while (self.battle.turn, self.battle.mover, self.battle.phase) != (turn + 1, Side.AXIS, Phase.MOVEMENT):
            self.give("end")
        self.play.routine()

    def until_halted(self):
        while not self.told(Halted):
            self.next_turn()
            assert all(in_command(base, self.battle) for base in self.battle.troops(Side.AXIS))
        assert not self.standing
        return self.told(Halted)[0].why


def test_an_advance_goes_on_each_turn_in_ranks_and_in_command_and_says_when_it_has_arrived():
    field = Field().give("advance hq 30,10")
    assert field.until_halted() is Halt.ARRIVED
    assert field.battle.turn <= 7
    assert within(field.at("motorised"), Cell(30, 10), 4)
    line = [field.at(base).x for base in ("motorised", "motorised-2", "german-tank")]
    assert field.at("recon").x > max(line)
    assert all(field.at(base).x < min(line) for base in ("hq", "artillery", "88mm"))


def test_an_advance_keeps_to_the_pace_of_its_infantry():
    field = Field(["hq 3,5", "italian-foot 6,5", "italian-tank 6,6"]).give("advance hq 40,6")
    field.next_turn()
    field.give("end")
    assert (field.at("italian-foot").x, field.at("italian-tank").x) == (12, 12)


def test_an_advance_goes_round_mines_and_never_risks_them():
    field = Field(allied_mines=["18,0 19,11"]).give("advance hq 28,8")
    assert field.until_halted() is Halt.ARRIVED
    assert field.at("motorised").x > 19
    assert not field.told(Crossed)


def test_an_advance_that_mines_block_altogether_says_so():
    field = Field(allied_mines=["18,0 19,23"]).give("advance hq 34,5")
    assert field.until_halted() is Halt.BLOCKED


def test_a_breach_clears_a_gap_at_that_place_and_an_advance_then_uses_it():
    field = Field(
        allied_mines=["18,0 19,17"], scenario="halfaya-pass", allies=["foot 58,16"], ground={"desert": ["0,0 59,17"]}
    )
    assert field.give("breach hq 18,7").until_halted() is Halt.BREACHED
    assert [str(gap.area) for gap in field.battle.gaps] == ["18,7 19,7"]
    field.play.acts.clear()
    assert field.give("advance hq 32,7").until_halted() is Halt.ARRIVED
    assert all(base.at.x > 19 for base in field.battle.troops(Side.AXIS))
    assert not field.told(Crossed)


def test_it_stops_on_first_contact_and_a_new_order_then_goes_on():
    field = Field(allies=["foot 30,5", *FAR_OFF]).give("advance hq 44,12")
    assert field.until_halted() is Halt.CONTACT
    field.play.acts.clear()
    field.give("advance hq 44,12").next_turn()
    assert not field.told(Halted)


def test_it_stops_when_its_hq_is_hit():
    field = Field().give("advance hq 40,5")
    field.give("end")
    hit, _ = disperse_hq(field.battle.bases["hq"], field.battle)
    field.play.position = Position(type(field.play.position.state)(hit), field.play.position.notes)
    field.next_turn()
    assert [event.why for event in field.told(Halted)] == [Halt.HQ_HIT]


def test_an_attack_does_not_stop_for_its_quarry_and_closes_to_a_shot():
    field = Field(allies=["foot 36,15 in quarry", "foot 46,0 in other"]).give("attack hq foot")
    for _ in range(6):
        field.next_turn()
    assert not field.told(Halted)
    assert within(field.at("german-tank"), field.at("foot"), 6)


def test_an_attack_keeps_its_hq_behind_its_troops():
    axis = ["hq 16,5", "motorised 15,4", "motorised 15,6", "german-tank 14,5"]
    game = Field(axis, [f"cruiser-tank 25,{row}" for row in (4, 5, 6)])
    game.give("attack hq cruiser-tank")
    assert game.at("hq").x < min(game.at(base).x for base in ("motorised", "motorised-2", "german-tank"))


def test_falling_back_goes_toward_its_own_edge_with_recon_still_facing_the_enemy():
    field = Field(["hq 24,5", "motorised 27,5", "recon 30,5"]).give("fall-back hq")
    assert field.until_halted() is Halt.ARRIVED
    assert [field.at(base).x for base in ("hq", "motorised", "recon")] == [12, 15, 18]


def test_a_formation_told_to_hold_stays_put_even_when_the_staff_finishes_the_phase():
    field = Field(allies=["foot 30,5"]).give("hold hq")
    before = field.battle.troops(Side.AXIS)
    field.play.advise("veteran")
    assert field.battle.troops(Side.AXIS) == before


def test_a_formation_left_to_the_staff_moves_without_more_orders():
    field = Field(allies=["foot 40,5"]).give("leave hq")
    first = field.at("german-tank")
    field.next_turn()
    field.give("end")
    assert field.at("german-tank").x > first.x > 6


def test_a_base_that_was_ordered_singly_is_left_where_it_was_put():
    field = Field().give("advance hq 40,5")
    field.next_turn()
    aside = field.at("german-tank").shifted(0, 3)
    field.give(f"move german-tank {aside}").give("end")
    assert field.at("german-tank") == aside


def test_the_enemy_and_spectators_hear_nothing_of_standing_orders():
    (order,) = Field().give("hold hq").told(Ordered)
    assert [RULESET.seen(order, side) for side in (Side.AXIS, Side.ALLIES, None)] == [order, None, None]


def test_a_breach_needs_infantry():
    with pytest.raises(Refusal, match="infantry"):
        Field(["hq 3,5", "german-tank 6,5"], allied_mines=["18,0 19,11"]).give("breach hq 18,5")


def test_an_attack_does_not_halt_on_sighting_the_rest_of_the_army():
    field = Field(allies=["foot 44,5 in far", "foot 24,2 in near"]).give("attack hq foot")
    for _ in range(4):
        field.next_turn()
    assert field.standing["axis"].met
    assert not field.told(Halted)


def test_with_the_intent_to_stay_in_trenches_only_the_rest_go():
    field = Field(axis=["hq 6,6", "foot 9,5 dug-in", "german-tank 9,7"])
    field.give("intent hq stay-in-trenches").give("advance hq 30,6").next_turn()
    field.next_turn()
    assert field.at("foot") == Cell(9, 5)
    assert field.at("german-tank").x > 9


def test_when_tanks_lead_nothing_else_is_nearer_to_the_enemy():
    field = Field(allies=["foot 46,5"]).give("intent hq tanks-lead").give("advance hq 36,5")
    for _ in range(3):
        field.next_turn()
    nearest = min(field.battle.troops(Side.AXIS), key=lambda base: squared(base.at, field.at("foot")))
    assert nearest.id == "german-tank"
    assert nearest.at.x > 20


@pytest.mark.parametrize(("intent", "is_exposed"), [("keep-out-of-range", False), ("none", True)])
def test_keeping_out_of_range_stops_short_of_the_enemys_guns(intent, is_exposed):
    field = Field(allies=["foot 26,5"]).give(f"intent hq {intent}").give("attack hq foot")
    for _ in range(4):
        field.next_turn()
    assert bool(fire.targets(field.battle.bases["foot"], field.battle)) is is_exposed
    assert field.at("motorised").x > 12


def test_aircraft_strike_their_standing_target_each_turn_until_called_off():
    far = ["hq 44,5 in far", *(f"foot 41,{y} in far" for y in range(3, 9))]
    field = Field(allies=[*far, "foot 44,20 as other in near"]).give("harry foot")
    aircraft = field.battle.aircraft[Side.AXIS]
    field.give("end")
    assert len(field.told(StrikeCalled)) == aircraft > 0
    assert all(event.target.at.y < 10 for event in field.told(StrikeCalled))
    while field.battle.turn == 1:
        field.give("end")
    field.next_turn()
    called = len(field.told(StrikeCalled))
    assert called > aircraft
    field.give("harry hq-2").next_turn()
    assert len(field.told(StrikeCalled)) == called


def test_an_enemy_already_in_sight_does_not_blind_it_to_the_next():
    field = Field(allies=["foot 6,0 in near", "foot 36,12 in far"]).give("advance hq 46,12")
    assert field.until_halted() is Halt.CONTACT
    assert field.at("recon").x > 24


@pytest.mark.parametrize("quarry", ["foot 44,5", "foot 24,5"])
def test_an_attack_never_rushes_mines_and_does_not_wait_at_them_in_silence(quarry):
    field = Field(allies=[quarry], allied_mines=["14,0 15,23"]).give("attack hq foot")
    for _ in range(5):
        field.next_turn()
    assert not field.told(Crossed)
    shooting = any(fire.targets(base, field.battle) for base in field.battle.troops(Side.AXIS))
    assert shooting or [event.why for event in field.told(Halted)] == [Halt.BLOCKED]


def test_a_deep_formation_in_a_corner_of_the_table_keeps_its_pace_and_arrives():
    column = ["hq 20,22 italian", *(f"italian-foot {x},{y}" for x in (23, 26) for y in range(19, 24))]
    field = Field(column, allies=["foot 46,0"]).give("advance hq 0,23")
    assert field.until_halted() is Halt.ARRIVED
    assert field.battle.turn <= 9
