"""Whether a stored position is one that play could go on from. The rules take all of this for granted."""

from collections.abc import Iterable
from itertools import chain

from hc_tui.engine.validation import Claims, audited
from hc_tui.rulesets.high_command.rules import forces, goals, sequence
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP, Battle, Phase
from hc_tui.rulesets.high_command.rules.campaign import Campaign, starting_front
from hc_tui.rulesets.high_command.rules.game import Game
from hc_tui.rulesets.high_command.rules.house_rules import DEEPEST, STANDARD_DEPTH
from hc_tui.rulesets.high_command.rules.notes import Assignment, Notes
from hc_tui.rulesets.high_command.rules.plan import LONGEST_BATTLE, MOST_FORMATIONS
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.terrain import deepened, supply_points
from hc_tui.rulesets.high_command.rules.units import MOST_BASES
from hc_tui.rulesets.high_command.validation.career import career_claims
from hc_tui.sides import Side

_MOST_WORKS = 2 * (MOST_BASES + 300)


def audit(state: Game, notes: Iterable[Notes]) -> None:
    battles = (_battle(each, bool(state.career)) for each in (state.battle, state.last_battle) if each)
    audited(*battles, _campaign(state.campaign, state.battle), _career(state), *(_notes(each, state) for each in notes))


def _battle(battle: Battle, may_be_empty: bool) -> Claims:
    yield from chain(_setting(battle), _table(battle), _armies(battle), _lent(battle))
    if battle.formations or not may_be_empty:
        yield from chain(_clock(battle), _decision(battle))


def _career(state: Game) -> Claims:
    yield "the career", (state.career is None) == (state.battle.scenario.career is None)
    yield "the last battle", not state.last_battle or bool(state.career and state.last_battle.result)
    if state.career:
        yield from career_claims(state.career, state.battle)


def _lent(battle: Battle) -> Claims:
    scenario = battle.scenario
    yield "the staff cards", all(scenario.staff_cards.keys() >= {*cards} for cards in battle.staff_cards.values())
    yield "the traits", all(scenario.traits.keys() >= {*each.traits} for each in battle.formations.values())
    yield (
        "the traits",
        all(each.trait in scenario.traits and each.division in battle.formations for each in battle.loans),
    )


def _setting(battle: Battle) -> Claims:
    scenario, setting, house = battle.scenario, battle.setting, battle.house
    yield "the place", {setting.place, house.place} <= {"", *scenario.places}
    yield "the mission", not setting.mission or (setting.mission in scenario.missions and setting.attacker is not None)
    yield "the armies", sorted(each.side for each in setting.contingents) in ([], sorted(Side))
    yield "the ground held", all(turns >= 0 for turns in battle.held.values())
    yield "the goals", all(0 <= met <= len(goals.aim_of(side, battle).goals) for side, met in battle.goals_met.items())


def _table(battle: Battle) -> Claims:
    house, rows = battle.house, battle.table.rows
    yield "the options", STANDARD_DEPTH <= house.table_depth <= DEEPEST and abs(house.extra_cards) <= 1
    yield "the options", 0 <= house.turn_limit <= LONGEST_BATTLE and house.battle_limit >= 0
    bare = deepened(battle.plan, house)
    yield "the table", [*map(len, rows)] == [*map(len, bare.rows)] and set("".join(rows)) <= set(Terrain)
    yield "the table", rows == bare.rows or battle.table.impassable == bare.impassable
    dumps = (at for side in Side for at in supply_points(battle.army(side), house))
    yield "the table", battle.table.standing_room.issuperset(dumps)
    yield "the defences", len(battle.minefields) + len(battle.gaps) + len(battle.trenches) <= _MOST_WORKS
    yield "the mines", all(battle.table.area.encloses(field.area) for field in battle.minefields)
    yield "the mines", all(battle.table.area.encloses(gap.area) for gap in battle.gaps)
    yield "the trenches", all(trench.at in battle.table.standing_room for trench in battle.trenches)
    for side in Side:
        army = battle.army(side)
        called = sum(battle.scenario.staff_cards[card].aircraft for card in army.staff_cards)
        yield "the aircraft", 0 <= battle.aircraft[side] <= army.aircraft + called


def _clock(battle: Battle) -> Claims:
    yield "the turn", 1 <= battle.turn <= (battle.last_turn or LONGEST_BATTLE)
    yield "the deck", 0 <= battle.theatre_number < max(1, len(battle.scenario.theatres))
    for side in Side:
        pack, chosen = {card.id for card in forces.pack(side, battle)}, battle.chosen.get(side, ())
        yield "the cards", len(pack.intersection(chosen)) == len(chosen) and forces.picks_left(side, battle) >= 0
        yield "the cards", bool(pack or battle.army(side).formations or battle.setting.contingents)
    if battle.phase is Phase.CARDS:
        yield "the cards", not (battle.bases or battle.formations) and forces.picks_left(battle.mover, battle) > 0
    elif battle.phase in SETTING_UP:
        step = battle.set_up_step
        yield "the set-up", battle.step >= 0 and step.side is battle.mover
        yield "the set-up", (step.places == "mines") == (battle.phase is Phase.MINES)


def _armies(battle: Battle) -> Claims:
    yield "the formations", len(battle.formations) <= 2 * MOST_FORMATIONS
    yield "the bases", len(battle.bases) <= 2 * (MOST_BASES + 198)
    for key, formation in battle.formations.items():
        hqs = [base.id for base in battle.bases.values() if base.formation == key and base.kind.is_hq]
        yield "a formation", key == formation.id and formation.mark in tuple(forces.MARKS)
        yield "a formation", hqs == ([formation.hq] if formation.hq else []) and formation.arrives >= 0
        yield "a formation", formation.entry is None or formation.entry in battle.table.standing_room
    for key, base in battle.bases.items():
        yield "a base", key == base.id and key.split() == [key.lower()] and _is_in_order(base, battle)
    places = [base.at for side in Side for base in battle.on_table(side)]
    yield "the bases", len(set(places)) == len(places)
    yield "the phase", battle.bases.keys() >= {*battle.acted, *battle.strikes}
    yield "the air strikes", len(battle.strikes) <= battle.aircraft[battle.mover]
    if battle.phase in (Phase.MINES, Phase.DEPLOYMENT):
        yield "the armies", all(any(base.formation for base in battle.bases_of(side)) for side in Side)
        yield "the armies", all(base.status in (Status.WAITING, Status.ON_TABLE) for base in battle.bases.values())


def _is_in_order(base: Base, battle: Battle) -> bool:
    if base.status is not Status.WAITING and base.at not in battle.table.standing_room:
        return False
    if base.kind.is_supply:
        return not (base.formation or base.division) and base.status in (Status.ON_TABLE, Status.DESTROYED)
    formation, division = battle.formations[base.formation], battle.formations[base.division]
    return formation.side is division.side is base.side and (formation is division or not formation.hq)


def _campaign(campaign: Campaign | None, battle: Battle) -> Claims:
    yield "the campaign", (campaign is not None) == (battle.scenario.kind == "campaign")
    if campaign and battle.theatre:
        yield "the campaign", campaign.theatre_number == battle.theatre_number
        yield "the campaign", campaign.over == (battle.result is not None) and campaign.fought >= 0
        yield "the campaign", len(campaign.finished) == campaign.theatre_number + campaign.over
        yield "the front", 0 <= campaign.front < len(battle.theatre.track)
        for record, theatre in zip(campaign.finished, battle.scenario.theatres, strict=False):
            yield "the war", 0 <= starting_front(theatre) + record.margin < len(theatre.track)
        yield "the record", all(min(campaign.wins[side], campaign.dismissals[side]) >= 0 for side in Side)


def _decision(battle: Battle) -> Claims:
    yield "the phase", battle.result is not None or sequence.has_decision(battle)


def _notes(notes: Notes, state: Game) -> Claims:
    battle = state.battle
    yield "the lessons", notes.schooling.fits(battle.scenario)
    for division, order in notes.orders_in(state.battles_fought).items():
        needs_goal = order.mission in (Assignment.ADVANCE, Assignment.BREACH)
        yield "a standing order", division in battle.formations
        yield "a standing order", battle.table.area.holds(order.goal) if order.goal else not needs_goal
