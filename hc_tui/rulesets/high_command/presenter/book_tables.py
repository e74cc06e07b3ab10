"""The rule book's figures and tables, made from the data that the engine plays by."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence

from hc_tui.engine.grammar import Verb
from hc_tui.engine.measures import in_units, inches, joined, percent
from hc_tui.engine.options import Option
from hc_tui.engine.serialization import Plain, read_kinds, structured
from hc_tui.engine.throws import Throw, score_text
from hc_tui.rulesets.high_command.presenter.board import GROUND
from hc_tui.rulesets.high_command.presenter.book_entries import bullet, missions
from hc_tui.rulesets.high_command.rules import (
    air,
    fire,
    headquarters,
    house_rules,
    losses,
    mines,
    movement,
    routes,
    sequence,
    spotting,
)
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Points
from hc_tui.rulesets.high_command.rules.table import COVER, IMPASSABLE, Terrain
from hc_tui.rulesets.high_command.rules.units import Arm, Kind, Organization
from hc_tui.rulesets.high_command.staff import standing_orders

_NAMES_WIDTH = 48
_ARM_COLUMNS = {
    "HQ": Arm.HQ,
    "Rec": Arm.RECON,
    "Tank": Arm.TANK,
    "Inf": Arm.INFANTRY,
    "Art": Arm.ARTILLERY,
    "Gun": Arm.GUN,
}


def book_tables(tables: Plain, verbs: Iterable[Verb]) -> dict[str, str]:
    """The text for each `{{name}}` in rulebook/."""
    every = read_kinds(tables, Kind)
    kinds = {key: kind for key, kind in every.items() if not kind.ours}
    rows = structured(tables["organization"], dict[str, Organization])
    in_use = {key: row for key, row in rows.items() if not row.spare}
    spare = {key: row for key, row in rows.items() if row.spare}
    return _figures(kinds) | {
        "units": _units(kinds.values()),
        "our_units": _units(kind for kind in every.values() if kind.ours),
        "organization": _organization(in_use.values(), kinds),
        "organization_basis": _organization_basis(in_use, kinds),
        "spare_rows": _organization(spare.values(), kinds),
        "spare_rows_basis": _organization_basis(spare, kinds),
        "speeds": _grouped("Inches", {kind.name: kind.move for kind in kinds.values() if kind.move}),
        "victory_points": _grouped("VP", {kind.name: kind.points for kind in kinds.values()}),
        "saves": _saves(kinds.values()),
        "letters": _letters(kinds.values()),
        "missions": missions(tables.get("missions", {})),
        "loss_chances": _loss_chances(kinds),
        "no_save": _no_save(kinds.values()),
        "terrain": _terrain(),
        "places": _places(tables.get("places", {})),
        "orders": _orders(verbs),
        "options": _options(house_rules.ALL),
    }


def _figures(kinds: Mapping[str, Kind]) -> dict[str, str]:
    distances = {
        "command_radius": headquarters.COMMAND_RADIUS,
        "italian_radius": headquarters.ITALIAN_COMMAND_RADIUS,
        "fall_back": headquarters.FALL_BACK,
        "retire": standing_orders.FALL_BACK_INCHES,
        "beside_hq": headquarters.BESIDE_HQ,
        "stand_off": routes.STAND_OFF,
        "longest_crossing": routes.LONGEST_CROSSING,
        "shortest_belt": mines.SHORTEST_BELT,
        "vantage": spotting.VANTAGE,
        "concealment": spotting.CONCEALMENT,
        "usual_spot": kinds["foot"].spot,
        "recon_spot": kinds["recon"].spot,
        "artillery_range": kinds["artillery"].range,
        "usual_range": kinds["german-tank"].range,
        "tiger_range": kinds["tiger"].range,
        "range_of_88": kinds["88mm"].range,
        "usual_move": kinds["german-tank"].move,
        "foot_move": kinds["foot"].move,
        "recon_move": kinds["recon"].move,
        "tiger_move": kinds["tiger"].move,
        "cruiser_move": kinds["cruiser-tank"].move,
        "infantry_tank_move": kinds["infantry-tank"].move,
    }
    scores = {
        "to_hit": fire.TO_HIT,
        "italian_to_hit": _italian_hit(kinds).needs,
        "air_hit": air.AIR_THROW.needs,
        "dug_in_save": losses.DUG_IN_SAVE,
        "crossing": movement.CROSSING_THROW.needs,
        "gap": mines.GAP_THROW.needs,
        "nightfall": sequence.NIGHTFALL.needs,
        "supply_save": kinds["supply-base"].save,
        "foot_save": kinds["foot"].save,
        "paratroop_save": kinds["folgore"].save,
        "cruiser_save": kinds["cruiser-tank"].save,
        "infantry_tank_save": kinds["infantry-tank"].save,
    }
    leads = Points(rule="points")
    numbers = {
        "shot_down_on": air.SHOT_DOWN_ON,
        "blown_up_on": movement.BLOWN_UP_ON,
        "gap_capacity": routes.GAP_CAPACITY,
        "supply_points": kinds["supply-base"].points,
        "tank_points": kinds["german-tank"].points,
        "light_points": kinds["light-tank"].points,
        "usual_points": kinds["foot"].points,
        "hit_chance": percent(fire.hit_throw(kinds["foot"], kinds["foot"]).chance),
        "crossing_chance": percent(movement.CROSSING_THROW.chance),
        "victory_lead": leads.victory,
        "decisive_lead": leads.decisive,
        "battle_limit": house_rules.BATTLE_LIMIT.default,
    }
    return (
        {name: _distance(length) for name, length in distances.items()}
        | {name: score_text(needs) for name, needs in scores.items()}
        | {name: str(number) for name, number in numbers.items()}
    )


def _units(kinds: Iterable[Kind]) -> str:
    def row(kind: Kind) -> list[str]:
        cells = {
            "name": kind.id,
            "letter": kind.letter,
            "spot": str(kind.spot or "-"),
            "range": str(kind.range or "-"),
            "save": score_text(kind.save),
            "move": str(kind.move or "-"),
            "points": str(kind.points),
        }
        return [_marked(text, field in kind.reconstructed) for field, text in cells.items()]

    return _columns(["Unit", "Map", "Spot", "Range", "Save", "Move", "VP"], *map(row, kinds))


def _organization(rows: Iterable[Organization], kinds: Mapping[str, Kind]) -> str:
    def cells(row: Organization) -> list[str]:
        counts = (sum(n for kind, n in row.bases.items() if kinds[kind].arm is arm) for arm in _ARM_COLUMNS.values())
        return [_marked(row.name, row.reconstructed), *(str(count or "-") for count in counts)]

    return _columns(["Formation", *_ARM_COLUMNS], *map(cells, rows), gap=1)


def _organization_basis(rows: Mapping[str, Organization], kinds: Mapping[str, Kind]) -> str:
    def entry(key: str, row: Organization) -> str:
        bases = ", ".join(f"{count} x {kinds[kind].name}" for kind, count in row.bases.items())
        text = f"{row.name} ({key}; {'reconstructed' if row.reconstructed else 'found'}): {bases}. {row.basis}"
        return bullet(text, f"{row.name} composition", f"how many bases in {row.name}")

    return "\n".join(entry(key, row) for key, row in rows.items())


def _grouped(heading: str, figures: Mapping[str, int]) -> str:
    """The kinds that have each figure, highest first. The commonest figure is left to 'any other'."""
    groups = {
        figure: [name for name in figures if figures[name] == figure]
        for figure in sorted(set(figures.values()), reverse=True)
    }
    usual = max(groups, key=lambda figure: len(groups[figure]))
    rows = [[heading, "Unit"]]
    for figure, names in groups.items():
        if figure != usual:
            first, *rest = textwrap.wrap(", ".join(names), _NAMES_WIDTH)
            rows += [[str(figure), first], *(["", line] for line in rest)]
    return _columns(*rows, [str(usual), "Any other"])


def _saves(kinds: Collection[Kind]) -> str:
    """Best first. The worst is left to 'any other'."""
    *better, worst = sorted({kind.save for kind in kinds})
    groups = (f"{score_text(save)} for {joined(kind.name for kind in kinds if kind.save == save)}" for save in better)
    return "; ".join((*groups, f"and {score_text(worst)} for any other"))


def _letters(kinds: Collection[Kind]) -> str:
    def entry(letter: str) -> str:
        names = joined((kind.name for kind in kinds if kind.letter == letter), "or")
        return bullet(f"{letter} is {names}.", letter, f"letter {letter} on the map", f"{letter}1", f"{letter}2")

    return "\n".join(map(entry, sorted({kind.letter for kind in kinds})))


def _loss_chances(kinds: Mapping[str, Kind]) -> str:
    hits = (Throw.needing(fire.TO_HIT, because=Rule.FIRING), _italian_hit(kinds))
    saves = [Throw.needing(score, because=Rule.SAVING_THROW) for score in range(3, 7)]
    saves.append(Throw.impossible(because=Rule.NO_SAVE))
    return _columns(
        ["Save", *map(str, saves)],
        *([f"Hit on {hit}", *(percent(losses.loss_chance(hit, save)) for save in saves)] for hit in hits),
    )


def _no_save(kinds: Iterable[Kind]) -> str:
    piercers = ([kind.name, ", ".join(kind.no_save_for)] for kind in kinds if kind.no_save_for)
    return _columns(["Hit by", "No save for any"], *piercers)


def _terrain() -> str:
    def effect(terrain: Terrain) -> str:
        if terrain in IMPASSABLE:
            return "Impassable"
        return "Cover" if terrain in COVER else "Better save" if terrain is Terrain.WADI else "None"

    return _columns(["Ground", "Effect"], *([f"{each} {GROUND[each].name}", effect(each)] for each in Terrain))


def _places(places: Mapping[str, Plain]) -> str:
    return _columns(["Place", "Its problem"], *([key, place["problem"]] for key, place in places.items()))


def _orders(verbs: Iterable[Verb]) -> str:
    rows = ([verb.usage, verb.key, _marked(verb.label, verb.by_staff)] for verb in verbs)
    return _columns(["Order", "Key", "Meaning"], *rows, gap=1)


def _options(options: Iterable[Option]) -> str:
    return "\n".join(
        bullet(f"{each.key} ({each.range}; usually {each.default}): {each.help}", f"{each.key} option")
        for each in options
    )


def _marked(text: str, is_marked: bool) -> str:
    return f"{text}*" if is_marked else text


def _italian_hit(kinds: Mapping[str, Kind]) -> Throw:
    return fire.hit_throw(kinds["italian-foot"], kinds["infantry-tank"])


def _distance(length: int) -> str:
    return f"{in_units(inches(length))} ({in_units(inches(length), metric=True)})"


def _columns(*rows: Sequence[str], gap: int = 2) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join((" " * gap).join(map(str.ljust, row, widths)).rstrip() for row in rows)
