"""A career on the theatre map."""

from hc_tui.display.theatre import Mark, Note, Position, TheatreMap
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.sides import Side, leader


def front_map(career: Career, lit: str = "") -> TheatreMap:
    """The places of the front's sector, between the nearest of the next sectors each way."""
    sectors, places = list(career.war.sectors.values()), career.sector.places
    offered = {each.place: career.scenario.missions[each.mission].name for each in career.operations}
    behind = [_mark(sector.places[-1], career, Side.AXIS) for sector in sectors[: career.front][-1:]]
    beyond = [_mark(sector.places[0], career, Side.ALLIES) for sector in sectors[career.front + 1 :][:1]]
    here = [
        _mark(place, career)._replace(
            holder=None if place == lit else leader(len(places) - 1 - 2 * number) or career.side.enemy,
            sign="X" if place == lit else "o",
            notes=(Note(offered[place].lower()),) if place in offered else (),
            is_lit=place == lit,
        )
        for number, place in enumerate(places)
    ]
    front, last = len(behind) + (len(places) - 1) / 2, len(behind + here + beyond) - 1
    came_from = career.diary[-1].sector if career.diary else career.front
    was = None if came_from == career.front else 0 if came_from < career.front else last
    return TheatreMap((*behind, *here, *beyond), front=front, was=was)


def route_map(career: Career) -> TheatreMap:
    """Each sector that was fought in, with the numbers of its battles."""
    fought: dict[int, list[int]] = {}
    for number, entry in enumerate(career.diary, 1):
        fought.setdefault(entry.sector, []).append(number)
    marks = []
    for numbers in fought.values():
        entry, label = career.diary[numbers[-1] - 1], ",".join(map(str, numbers))
        mark = _mark(entry.place, career, entry.result.winner)
        marks.append(mark._replace(name=f"{label} {list(career.war.sectors.values())[entry.sector].name}", brief=label))
    return TheatreMap(tuple(marks))


def _mark(place_id: str, career: Career, holder: Side | None = None) -> Mark:
    place = career.scenario.places[place_id]
    return Mark(place.name, Position(place.east / 100, place.north / 100), holder)
