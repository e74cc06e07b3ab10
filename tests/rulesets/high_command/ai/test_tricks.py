"""Ways in which a computer player can be tricked, each in a position where the right answer is plain."""

from itertools import product

import pytest
from attrs import evolve

from hc_tui.engine.dice import ScriptedDice
from hc_tui.geometry.grid import Cell, squared
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN
from hc_tui.rulesets.high_command.ai.gunnery import air_strikes
from hc_tui.rulesets.high_command.ai.levels import DOCTRINES
from hc_tui.rulesets.high_command.ai.manners import in_the_manner
from hc_tui.rulesets.high_command.ai.manoeuvre import first_move
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.rulesets.high_command.staff import duties
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.high_command.ai.test_generals import moved, moving

LEVELS = pytest.mark.parametrize("level", ["veteran", "marshal"])


@LEVELS
def test_it_stands_where_the_closest_enemy_is_not_an_hq_that_has_been_hit_already(level):
    allies = ["hq 20,5 dispersed", "cruiser-tank 21,7", "foot 46,22"]
    after = moved(moving(["88mm 8,6", "recon 12,6", "hq 4,6"], allies), level)
    assert [target.id for target in fire.targets(after.base("88mm"), after.battle)] == ["cruiser-tank"]


@LEVELS
def test_it_turns_on_raiders_at_its_last_supply_base_though_it_is_ahead(level):
    axis = ["supply-base 5,9", "hq 18,12", *(f"german-tank 16,{row}" for row in (11, 12, 13))]
    allies = ["recon 8,3", "recon 10,3", *(f"foot 46,{row}" for row in range(16, 20)), *["tiger 0,0 destroyed"] * 3]
    after = moved(before := moving(axis, allies, turn=6), level)
    for tank, place in product(("german-tank", "german-tank-2", "german-tank-3"), ("supply-base", "recon")):
        then, now = (squared(case.base(tank).at, case.base(place).at) for case in (before, after))
        assert now < then


@LEVELS
def test_it_does_not_throw_a_draw_away_on_a_frontal_attack_at_dusk(level):
    axis = ["hq 12,5", *(f"motorised 16,{row}" for row in range(3, 9))]
    allies = ["hq 36,5", *(f"motorised 30,{row} dug-in" for row in range(2, 10))]
    after = moved(moving(axis, allies, turn=10), level)
    assert not any(fire.targets(base, after.battle) for base in after.battle.troops(Side.ALLIES))


@LEVELS
def test_it_attacks_with_everything_when_there_can_be_no_reply(level):
    axis = [f"german-tank 20,{row}" for row in range(3, 10)]
    after = moved(moving(axis, ["cruiser-tank 32,5", "cruiser-tank 32,7"], mover="allies", turn=12), level)
    assert all(fire.targets(base, after.battle) for base in after.battle.troops(Side.ALLIES))


@pytest.mark.parametrize(("turn", "boxed", "strikes"), [(1, 0, 0), (7, 4, 2), (12, 0, 2)])
def test_aircraft_face_flak_only_once_a_loss_would_last(turn, boxed, strikes):
    allies = ["hq 40,5", "cruiser-tank 38,5", *["motorised 0,0 dispersed"] * boxed]
    assert len(air_strikes(moving(["foot 2,2"], allies, turn=turn).battle)) == strikes


@LEVELS
def test_it_goes_for_the_last_supply_base_and_not_for_troops_that_are_a_little_nearer(level):
    axis = ["hq 20,12", *(f"german-tank 22,{row}" for row in (11, 12, 13))]
    after = moved(moving(axis, ["supply-base 40,3", "foot 36,19", *["supply-base 0,0 destroyed"] * 2], turn=6), level)
    assert all(after.base(tank).at.y < 11 for tank in ("german-tank", "german-tank-2"))


def test_it_takes_its_second_choice_of_place_sooner_than_leave_an_hq_no_room_for_a_replacement():
    ring = [f"foot {at}" for at in ("19,11", "21,11", "19,13", "21,13", "18,12")]
    case = moving(["hq 20,12", *ring, "motorised 26,12"], ["foot 46,22"])
    move, _ = first_move(case.base("motorised"), iter([Cell(22, 12), Cell(25, 12)]), case.battle)
    assert move.to == Cell(25, 12)


class TestManners:
    @staticmethod
    def mannered(case, manner):
        scenario = case.battle.scenario
        plan = evolve(scenario.battle, axis=evolve(scenario.battle.axis, manner=manner))
        return case.changed(scenario=evolve(scenario, battle=plan))

    def commanded(self, case, manner):
        return moved(self.mannered(case, manner), "veteran")

    def test_the_bold_advance_where_the_methodical_keep_their_trenches(self):
        case = moving(["motorised 14,5 dug-in"], ["motorised 44,5"])
        places = [self.commanded(case, manner).at("motorised") for manner in (Manner.BOLD, Manner.METHODICAL)]
        assert places == ["20,5", "14,5"]

    def test_a_players_own_staff_has_none(self):
        case = moving(["german-tank 8,5"], ["foot 44,6"])
        view = self.mannered(case, Manner.METHODICAL).view()
        notes = duties.routine(view, Notes(), ScriptedDice()).notes
        assert duties.advise(view, notes, "veteran", ScriptedDice()).orders[0].to.x > 8 + 3

    def test_the_methodical_hold_their_tanks_to_the_pace_of_foot(self):
        case = moving(["german-tank 8,5", "german-tank 8,7"], ["foot 44,6"])
        methodical, usual = (
            self.commanded(case, manner).base("german-tank").at for manner in (Manner.METHODICAL, None)
        )
        assert 8 < methodical.x <= 8 + 3 < usual.x

    def test_a_raiders_column_gives_the_enemy_a_wide_berth_on_its_way_to_a_supply_base(self):
        axis = ["recon 8,12", "hq 4,12", *(f"foot 6,{row}" for row in range(13, 19))]
        case = moving(axis, ["supply-base 44,12", *(f"foot 19,{row}" for row in range(10, 24, 2))])
        raider, usual = (self.commanded(case, manner).base("recon").at for manner in (Manner.RAIDER, None))
        assert raider.y <= 9 < usual.y

    @pytest.mark.parametrize(("mission", "sent"), [("battle", 3), ("breakout", 0)])
    def test_a_raider_starts_its_column_apart_unless_the_army_is_on_a_journey(self, mission, sent, monkeypatch):
        monkeypatch.setitem(DOCTRINES, "veteran", in_the_manner(Manner.RAIDER, VETERAN))
        play = Play.opening(shipped_scenario("card-battle"), {"deck": "4", "mission": mission, "attacker": "axis"}, 1)
        while (battle := play.position.state.battle).phase != "movement":
            play.advise("veteran")
        troops = battle.troops(Side.AXIS)
        assert sum(abs(base.at.y - battle.hq_of(base).at.y) > 8 for base in troops) == sent
