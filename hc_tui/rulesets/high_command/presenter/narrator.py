"""High Command without a map: the table in sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from hc_tui.display.rows import Row, row
from hc_tui.engine.decisions import Preview
from hc_tui.engine.errors import Refusal, UnreadableOrder, allowed, unknown
from hc_tui.engine.measures import counted, inches, joined, percent
from hc_tui.engine.serialization import Plain
from hc_tui.geometry.grid import ROW_INCHES, Area, Cell, bearing, distance, squared
from hc_tui.rulesets.high_command.presenter import careers, goal_words, public_view
from hc_tui.rulesets.high_command.presenter.armies import listed
from hc_tui.rulesets.high_command.presenter.board import GROUND
from hc_tui.rulesets.high_command.presenter.campaign_sheet import track
from hc_tui.rulesets.high_command.presenter.examine import base_at, examine, ground_rows
from hc_tui.rulesets.high_command.presenter.standing_orders import INTENTS, task_of
from hc_tui.rulesets.high_command.presenter.theatre_map import track_in_words
from hc_tui.rulesets.high_command.presenter.threats import could_shoot
from hc_tui.rulesets.high_command.presenter.trait_words import what_the_card_does
from hc_tui.rulesets.high_command.rules import fire, goals, lookup
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle
from hc_tui.rulesets.high_command.rules.events import LOSS
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import COVER, Table, Terrain
from hc_tui.rulesets.high_command.rules.tutor import TUTOR
from hc_tui.sides import Side

_NEAREST = 3
_GLYPH = re.compile(r" (\(\+\+\)|\[#\]|\*+$)")
"""Where a sentence points at a mark on the map."""
_ABSENCES = {
    Status.WAITING: "not on the table yet",
    Status.DISPERSED: "Dispersed, awaiting replacement",
    Status.DESTROYED: "Destroyed",
    Status.WITHDRAWN: "withdrawn",
    Status.EXITED: "safely off the table",
}


class HighCommandNarrator:
    def public(self, view: View) -> Plain:
        if not view.career:
            return public_view.public(view) | {"career": None}
        from hc_tui.rulesets.high_command.presenter.career.public_view import public

        table = public_view.public(view)
        return table | {"career": public(view.career)} | ({"phase": view.career.stop.value} if view.career.stop else {})

    def survey(self, view: View) -> Sequence[str]:
        if view.career and view.career.stop:
            return [f"No battle is being fought. The front is in {view.career.sector.name}.", *self.units(view)]
        battle = view.battle
        return [
            f"The table runs from 0,0 in the north-west to {_corners(battle.table.area)[1]} in the south-east. "
            f"Columns are {inches(1)} apart, and rows {inches(ROW_INCHES)}.",
            *(f"{name}: {'; '.join(map(_extent, areas))}." for name, areas in _features(battle).items()),
            *(_road(patch, battle) for terrain, patch in _patches(battle.table) if terrain is Terrain.ROAD),
            *(line for side in Side for line in _dispositions(side, battle)),
        ]

    def look(self, view: View, word: str) -> Sequence[str]:
        battle = view.battle
        if "," not in word:
            return list(_portrait(lookup.named(word, battle), view))
        at = _place(word, battle)
        if base := base_at(at, battle):
            return list(_portrait(base, view))
        return [_ground(at, battle), *_neighbours(at, view)]

    def units(self, view: View, word: str = "") -> Sequence[str]:
        if view.career and view.career.stop:
            return [
                f"{each.id} {each.name}, {counted(each.size, 'base')}, {each.missing} short."
                for each in view.career.corps
            ] or ["There is no corps yet."]
        battle, own = view.battle, view.side or Side.AXIS
        groups = {"enemy": list(battle.bases_of(own.enemy)), "all": list(battle.bases.values())}
        groups |= {side.value: list(battle.bases_of(side)) for side in Side}
        groups |= {each: [base for base in groups["all"] if base.division == each] for each in battle.formations}
        if (word := word or own.value) not in groups:
            raise UnreadableOrder(unknown("side or formation", word, groups))
        return list(_roll_call(groups[word], view)) or ["There are no bases to list."]

    def name(self, view: View, word: str) -> str:
        battle = view.battle
        if view.game.stop:
            return next((card.title for card in careers.scene(view).cards if card.order[1:] == (word,)), "")
        if card := battle.scenario.staff_cards.get(word):
            return what_the_card_does(card, battle.scenario.traits)
        if base := battle.bases.get(word):
            return f"{base.name} at {base.at}" if base.on_table else base.name
        if formation := battle.formations.get(word):
            return formation.name
        cards = (card for side in Side for card in battle.theatre.deck(side).cards) if battle.theatre else ()
        return next((card.name for card in cards if card.id == word), "")

    def shot(self, view: View, firer: str, target: str) -> tuple[Preview, Sequence[str]]:
        battle = view.battle
        shooter, victim = lookup.named(firer, battle), lookup.named(target, battle)
        if absent := next((base for base in (shooter, victim) if not base.on_table), None):
            raise Refusal(f"{_called(absent)} is not on the table.", Rule.FIRING)
        if shooter.kind.is_supply:
            raise Refusal("A Supply Base cannot fire.", Rule.SUPPLY_BASES)
        if shooter.side is victim.side:
            raise Refusal("Those bases are on the same side.", Rule.FIRING)
        remarks = [f"{_called(shooter)} against {_sighted(victim, shooter.at)}."]
        if hindrance := _hindrance(shooter, victim, battle):
            remarks.append(f"It has no such shot from where it stands. {hindrance}")
        return fire.shot_odds(shooter, victim, battle), remarks

    def undrawn(self, view: View, rows: Sequence[Row]) -> Sequence[Row]:
        rows = TUTOR.aloud(view, rows)
        if view.career:
            rows = [evolve(each, right=tuple(span for span in each.right if span.text.strip("|."))) for each in rows]
        if view.campaign and (theatre := view.battle.theatre):
            picture = track(theatre, view.campaign.front)
            if tuple(rows[: len(picture)]) == picture:
                rows = [row(track_in_words(theatre, view.campaign.front)), *rows[len(picture) :]]
        return [
            evolve(each, left=tuple(span._replace(text=_GLYPH.sub("", span.text)) for span in each.left))
            for each in rows
        ]


def _features(battle: Battle) -> dict[str, list[Area]]:
    features: dict[str, list[Area]] = {}
    for terrain, patch in _patches(battle.table):
        if terrain is not Terrain.ROAD:
            features.setdefault(GROUND[terrain].name, []).extend(_pieces(patch))
    for field in battle.minefields:
        features.setdefault(f"{field.side.adjective} mines", []).append(field.area)
    for gap in battle.gaps:
        features.setdefault("Gaps in the mines", []).append(gap.area)
    for trench in battle.trenches:
        features.setdefault(f"{trench.side.adjective} trenches", []).append(Area.between(trench.at, trench.at))
    features |= {each.name: [each.area] for each in battle.plan.landmarks if each.name not in battle.plan.objectives}
    return features | {f"Objective, {name}": [area] for name, area in battle.plan.objectives.items()}


def _patches(table: Table) -> Iterator[tuple[Terrain, list[Cell]]]:
    """Each stretch of like ground other than desert."""
    left = {cell: terrain for cell, terrain in table.terrain.items() if terrain is not Terrain.DESERT}
    while left:
        terrain = left.pop(first := next(iter(left)))
        patch = [first]
        for cell in patch:
            for neighbour in Area.between(cell, cell).grown(1, 1).cells():
                if left.get(neighbour) is terrain:
                    del left[neighbour]
                    patch.append(neighbour)
        yield terrain, patch


def _road(patch: list[Cell], battle: Battle) -> str:
    """It is no faster than the desert, so it is told by what it joins, and its bends are not worth the words."""
    table, cells = battle.table.area, sorted(patch)
    edges = {
        "west": [at for at in cells if at.x == table.left],
        "north": [at for at in cells if at.y == table.top],
        "south": [at for at in cells if at.y == table.bottom],
        "east": [at for at in cells if at.x == table.right],
    }
    stops = [(on[0], f"the {edge} edge at {on[0]}") for edge, on in edges.items() if on]
    for landmark in battle.plan.landmarks:
        if near := next(filter(landmark.area.grown(1, 1).holds, cells), None):
            stops.append((near, landmark.name))
    if not stops[1:]:
        return f"A road runs from {cells[0]} to {cells[-1]}."
    return f"A road joins {joined(name for _, name in sorted(stops))}."


def _pieces(patch: list[Cell]) -> list[Area]:
    """Rectangles that it mostly fills. One round a ditch that rings a town would put the town in the ditch."""
    area = _bounds(patch)
    if 2 * len(patch) >= area.width * area.height:
        return [area]
    if area.width >= ROW_INCHES * area.height:
        half = area._replace(right=(area.left + area.right) // 2)
    else:
        half = area._replace(bottom=(area.top + area.bottom) // 2)
    return [*_pieces([at for at in patch if half.holds(at)]), *_pieces([at for at in patch if not half.holds(at)])]


def _bounds(cells: Iterable[Cell]) -> Area:
    columns, rows = zip(*cells, strict=True)
    return Area(min(columns), min(rows), max(columns), max(rows))


def _corners(area: Area) -> tuple[Cell, Cell]:
    return Cell(area.left, area.top), Cell(area.right, area.bottom)


def _extent(area: Area) -> str:
    first, last = _corners(area)
    return f"at {first}" if first == last else f"between {first} and {last}"


def _dispositions(side: Side, battle: Battle) -> Iterator[str]:
    yield f"The {side.adjective} edge is the {battle.army(side).edge}."
    if edge := goals.way_out(side, battle):
        yield f"The {side.adjective} exit is the {edge} edge."
    yield from (
        f"{side.adjective} {each.text[:1].lower()}{each.text[1:]}." for each in goal_words.bonus_rows(side, battle)
    )
    for division, bases in _by_division(battle.on_table(side)).items():
        where = _extent(_bounds(base.at for base in bases))
        yield f"{_heading(division, side, battle)}: {counted(len(bases), 'base')} {where}."


def _by_division(bases: Iterable[Base]) -> dict[str, list[Base]]:
    divisions: dict[str, list[Base]] = {}
    for base in bases:
        divisions.setdefault(base.division, []).append(base)
    return divisions


def _heading(division: str, side: Side, battle: Battle) -> str:
    return (
        f"{side.adjective} {battle.formations[division].name} ({division})" if division else f"{side.adjective} supply"
    )


def _roll_call(bases: Sequence[Base], view: View) -> Iterator[str]:
    battle = view.battle
    for side in Side:
        for division, members in _by_division(base for base in bases if base.side is side).items():
            present = sum(base.on_table for base in members)
            yield f"{_heading(division, side, battle)}, {present} of {len(members)} on the table:"
            if order := view.standing_orders.get(division):
                yield f"Its standing order is to {task_of(order, view)}."
            if (intent := view.directives.intent_of(division)) is not Intent.NONE:
                yield f"Its intent: {INTENTS[intent].lower()}."
            if division and division == view.directives.air_target:
                yield "It is the standing target for your aircraft."
            yield from (f"{_called(base)}, {_state(base, battle)}." for base in members)


def _called(base: Base) -> str:
    return f"{base.id} {base.name}"


def _state(base: Base, battle: Battle) -> str:
    if base.status is Status.DISPERSED and not battle.hq_of(base):
        return "Dispersed, with no HQ to come back to"
    if base.status is Status.WAITING and (due := battle.formations[base.formation].arrives):
        return f"{_ABSENCES[base.status]}, and due in turn {due}"
    if not base.on_table:
        return _ABSENCES[base.status]
    firing = battle.phase in FIRING
    states = {
        "Dispersed": base.is_dispersed_hq,
        "has fired" if firing else "has moved": base.id in battle.acted,
        "can fire": firing and allowed(fire.firer_named, base.id, battle) and fire.targets(base, battle),
        "out of command": public_view.is_astray(base, battle),
        "dug in": battle.is_dug_in(base),
        "in cover": battle.in_cover(base),
        "aircraft overhead": base.id in battle.strikes,
    }
    return ", ".join([f"at {base.at}", *(state for state, holds in states.items() if holds)])


def _portrait(base: Base, view: View) -> Iterator[str]:
    battle = view.battle
    yield f"{_called(base)}, {base.side.adjective}, {_state(base, battle)}."
    if not base.on_table:
        return
    # The sheet opens with the counter. Its rows with a right-hand column, the ground and the threats, are retold below.
    for each in examine(view, base.at).rows[1:]:
        if each.right:
            break
        if each.text:
            yield f"{each.text.rstrip('.')}."
    yield _ground(base.at, battle)
    yield from _neighbours(base.at, view)
    if base.division:
        shots = [_with_odds(target, base, target, battle) for target in _targets(base, battle)]
        yield f"From here it could shoot: {'; '.join(shots) or 'nothing'}."
    enemies = [enemy for enemy in battle.troops(base.side.enemy) if not enemy.is_dispersed_hq]
    covering = [enemy for enemy in enemies if allowed(fire.check_reach, enemy, base, battle)]
    if covering:
        yield f"It is spotted and in range of: {'; '.join(_with_odds(each, each, base, battle) for each in covering)}."
    if coming := [enemy for enemy in enemies if enemy not in covering and could_shoot(enemy, base.at, battle)]:
        yield f"A move could bring these to bear on it: {listed(coming)}."
    elif not covering:
        yield "It is out of enemy reach."


def _targets(base: Base, battle: Battle) -> list[Base]:
    return [] if base.is_dispersed_hq else fire.targets(base, battle)


def _with_odds(named: Base, firer: Base, target: Base, battle: Battle) -> str:
    return f"{_called(named)}, loss {percent(fire.shot_odds(firer, target, battle).chances[LOSS])}"


def _hindrance(firer: Base, target: Base, battle: Battle) -> str:
    try:
        fire.check_reach(firer, target, battle)
    except Refusal as refusal:
        return refusal.reason
    if firer.is_dispersed_hq:
        return "It is Dispersed."
    closest = fire.targets(firer, battle)
    return "" if target in closest else f"{_called(closest[0])} is closer."


def _place(word: str, battle: Battle) -> Cell:
    try:
        at = Cell.read(word)
    except ValueError as error:
        raise UnreadableOrder(f"{error}.") from None
    if not battle.table.area.holds(at):
        raise Refusal(f"{at} is off the table, which lies {_extent(battle.table.area)}.", Rule.MEASURING)
    return at


def _ground(at: Cell, battle: Battle) -> str:
    name, *effects = ground_rows(at, battle)
    return " ".join([f"Ground at {at}: {name.left[0].text}.", *(effect.text for effect in effects)])


def _neighbours(at: Cell, view: View) -> Iterator[str]:
    battle = view.battle
    for side in Side:
        others = sorted((base for base in battle.on_table(side) if base.at != at), key=lambda b: squared(at, b.at))
        if others:
            yield f"Nearest {side.adjective}: {'; '.join(_sighted(base, at) for base in others[:_NEAREST])}."
    mines = (cell for field in battle.minefields for cell in field.area.cells())
    cover = (cell for cell, terrain in battle.table.terrain.items() if terrain in COVER)
    for name, cells in (("mines", mines), ("cover", cover)):
        if (nearest := min(cells, key=lambda cell: squared(at, cell), default=at)) != at:
            yield f"Nearest {name}: at {nearest}, {_way(at, nearest)}."


def _sighted(base: Base, start: Cell) -> str:
    return f"{_called(base)} at {base.at}, {_way(start, base.at)}"


def _way(start: Cell, end: Cell) -> str:
    return f"{inches(distance(start, end))} {bearing(start, end)}"
