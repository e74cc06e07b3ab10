"""Spoiling good data a little, and then using whatever a reader makes of it."""

import copy
from contextlib import suppress

import pytest

from hc_tui.engine.decisions import Decision
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.random_player import random_order
from hc_tui.geometry.grid import Cell
from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.report import as_text, report_sheet
from tests.conformance.playing import offered_orders, spread
from tests.games import catch_up

ODD_VALUES = (0, 1, -1, 2, 7, 99, 1000, 2**40, True, False, 1.5, "", "x", "0,0", "99,99", "0,0 1,1", "0,0 99,99")
ODD_VALUES += ([], {}, [0], ["x"], {"x": 1}, "\x1b[31m", "a\nb", "[/]{end}", "\u6771\u4eac" * 20)


def seeds(quick, slow, soak):
    """The seeds below each figure are run by `make test`, by `make slow` and by `make soak`."""
    return [
        *range(quick),
        *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, slow)),
        *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(slow, soak)),
    ]


def slots(data):
    """Every container and key in some plain data."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def mutate(data, chance, donors=()):
    """Change one thing. Most changes keep its type, since those are the ones that get past a reader."""
    if not (own := list(slots(data))):
        return
    everything = [*own, *(slot for donor in donors for slot in slots(donor))]
    # By name first, or nearly every change would fall on one of the many bases.
    name = chance.choice(sorted({key for _, key in own if isinstance(key, str)} | {""}))
    holder, key = chance.choice([slot for slot in own if slot[1] == name] or own)
    value, roll = holder[key], chance.random()
    if isinstance(value, list) and value and roll < 0.5:
        holder, key = value, chance.randrange(len(value))
        value, roll = holder[key], chance.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.25:
        holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    elif roll < 0.45 and isinstance(holder, dict):
        kin = [other for other, _ in everything if isinstance(other, dict) and key in other and other]
        holder.update([copy.deepcopy(chance.choice(list(chance.choice(kin).items())))])
    elif roll < 0.45:
        holder.append(copy.deepcopy(value))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = chance.choice((0, -1, value + 1, value - 1, 2 * value, 5 * value))
    elif isinstance(value, str) and "," in value[:3] and roll < 0.8:
        holder[key] = " ".join(f"{chance.randrange(50)},{chance.randrange(14)}" for _ in value.split())
    else:
        alike = [(other, at) for other, at in everything if type(other[at]) is type(value)]
        other, at = chance.choice([slot for slot in alike if slot[1] == key or roll > 0.9] or alike)
        holder[key] = copy.deepcopy(other[at])


def mutated_bytes(data, chance):
    at, size = chance.randrange(len(data)), chance.choice((1, 1, 2, 8, 60))
    filling = chance.choice((b"", chance.randbytes(size), data[chance.randrange(len(data)) :][:size]))
    return data[:at] + filling + chance.choice((data[at + size :], data[at + size :], data[at:], b""))


def play_on(seat, chance, decisions):
    """Do all that a player might. Returns every piece of text that they were shown."""
    dice, shown = SeededDice(chance.randrange(1000), "whim"), []
    for _ in range(decisions):
        shown += look_at(seat, dice)
        catch_up(seat)
        if not isinstance(seat.decision, Decision):
            break
        with suppress(Refusal):
            seat.undo(seat.revision)
        catch_up(seat)
        if isinstance(seat.decision, Decision) and chance.random() < 0.5:
            grammar = seat.ruleset.grammar
            seat.submit(grammar.spell(random_order(grammar, seat.view, dice)).split(), seat.revision)
        if isinstance(seat.decision, Decision) and not seat.waiting:
            seat.delegate()
    return shown + look_back(seat.history())


def look_at(seat, dice):
    ruleset, view = seat.ruleset, seat.view
    presenter, scene = ruleset.presenter, ruleset.presenter.scene(view)
    ruleset.narrator.public(view)
    rows = [row for sheet in presenter.briefing(view, seat.viewer) for row in sheet.rows]
    rows += [row for army in scene.armies.values() for section in army for row in (section.heading, *section.rows)]
    for cursor in (Cell(0, 0), *(counter.at for counter in spread(scene.map.counters, 2))):
        rows += [*presenter.examine(view, cursor).rows, *presenter.focus(view, (), cursor).rows]
    for words in offered_orders(ruleset.grammar, view, dice) if not seat.waiting and dice.roll() == 1 else ():
        rows += presenter.focus(view, words[:-1], Cell(1, 1)).rows
    told = [presenter.describe_event(event, seat.side).text for event in seat.log]
    return [
        scene.title,
        *(row.text for row in rows),
        *told,
        *ruleset.narrator.survey(view),
        *ruleset.narrator.units(view, "all"),
    ]


def look_back(history):
    presenter = history.ruleset.presenter
    titles = [presenter.scene(history.view(at)).title for at in spread(range(history.last + 1), 4)]
    told = [presenter.describe_event(event, history.side).text for event in history.events(range(history.last + 1))]
    return [*titles, *told, *as_text([report_sheet(history), dice_sheet(history)], False).splitlines()]


def is_inert(texts):
    return not any(char < " " or "\x7f" <= char <= "\x9f" for text in texts for char in text)
