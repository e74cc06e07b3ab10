"""The stops between battles: what is asked at each, and a card for every answer."""

from collections.abc import Callable, Iterator

from attrs import evolve

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.scene import Card, Desk
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.ai.career import forecast
from hc_tui.rulesets.high_command.ai.career.counsel import at_a_stop, best_divisions
from hc_tui.rulesets.high_command.presenter.career import corps, maps, words
from hc_tui.rulesets.high_command.presenter.career.operations import (
    enemy_card_rows,
    labelled,
    odds,
    operation_rows,
    orders_rows,
    part,
    reward_rows,
    table_for,
    title,
)
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does, what_the_card_does
from hc_tui.rulesets.high_command.rules.career import aftermath, enemy, operations, quartermaster, stops
from hc_tui.rulesets.high_command.rules.career.orders import Buy, Send, sent
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Offer, Stop, Ware
from hc_tui.rulesets.high_command.rules.forces import Choose
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.war import Effect


def prompt(career: Career) -> str:
    match career.stop:
        case Stop.COMMAND:
            return "Which corps will you command?"
        case Stop.PROMOTION:
            return f"{career.division(career.promotions[0]).name} has earned a trait. Choose one."
        case Stop.SIGNAL:
            return "A signal needs an answer."
        case Stop.OPERATION if career.fixture.set_piece:
            return f"A set piece: {career.sector.set_piece}. {_stake(career).text}."
        case Stop.OPERATION:
            return f"Choose an operation. {_stake(career).text}."
    return f"Choose who goes, and spend what you will of {career.supply} supply. {{end}} begins the battle."


def desk(career: Career) -> Desk:
    if career.stop is Stop.PREPARATION:
        return Desk(tuple(_plan(career)))
    if career.stop is Stop.COMMAND:
        return Desk(tuple(_posting(career)), maps.front_map(career))
    return Desk((*_standing(career), row(), *_traits(career)), maps.front_map(career), tuple(_preamble(career)))


def cards(career: Career) -> tuple[Card, ...]:
    pick = _staff_pick(career)
    return tuple(evolve(card, is_advised=card.order == pick) for card in _answers(career))


def _answers(career: Career) -> Iterator[Card]:
    assert career.stop
    if career.stop is Stop.PREPARATION:
        yield from (_division(each, career) for each in career.corps)
        yield from (_offer(each, career) for each in quartermaster.on_offer(career).values())
        yield _begin(career)
    else:
        yield from (
            evolve(_CHOICES[career.stop](word, career), order=("choose", word)) for word in stops.choices(career)
        )


def _staff_pick(career: Career) -> tuple[str, ...]:
    """It does not press its own line-up on a player who has changed it, but goes on to what it would buy."""
    order = at_a_stop(career)
    while isinstance(order, Send):
        career = sent(order.division, career)
        order = at_a_stop(career)
    match order:
        case Choose(card=word):
            return "choose", word
        case Buy(offer=word):
            return "buy", word
    return ("end",)


def doctrine_rows(career: Career) -> Iterator[Row]:
    command, scenario = career.appointment, career.scenario
    parts = [what_it_does(scenario.traits[command.trait], "your")] if command.trait else []
    for when, effect in (("Every battle", command.each_battle), ("Every victory", command.each_victory)):
        if effect != Effect():
            parts.append(f"{when}: {words.effect_text(effect, '', scenario).replace(' in the next battle', '')}")
    yield Row((Span(f"{command.doctrine}. ", Ink.KEY), Span(" ".join(parts))), rule=command.trait or Rule.CAREER)


def _posting(career: Career) -> Iterator[Row]:
    first, last = (words.date(career.fixtures[number].month) for number in (0, -1))
    yield row(f"{counted(len(career.fixtures), 'battle')}, from {first} to {last}. Win the last.", rule=Rule.CAREER)
    yield row()
    yield row(f"Posting {career.posting}: {career.hardships[-1].name}", Ink.HEADING, rule=Rule.POSTINGS)
    yield from (row(words.hardship(each), Ink.WARNING, rule=Rule.POSTINGS) for each in career.hardships[1:])


def _standing(career: Career) -> Iterator[Row]:
    yield from corps.roll_call(career)
    if_won, if_lost = (
        aftermath.arrivals(evolve(career, front=aftermath.pushed(career, side)))
        for side in (career.side, career.side.enemy)
    )
    if career.battle < len(career.fixtures):
        yield row(f"Supply: +{if_won} ahead, +{if_lost} further back", Ink.DIM, rule=Rule.BUYING)
    if career.staff_cards:
        yield _held(career)
    general = enemy.general(career)
    yield row(f"Facing {general.name}: {general.manner}", Ink.text_of(career.side.enemy), rule=Rule.OPERATIONS)


def _traits(career: Career) -> Iterator[Row]:
    for division in (each for each in career.corps if each.traits):
        yield Row((Span(f"{division.name}: ", Ink.DIM), Span(corps.trait_names(division.traits, career), Ink.KEY)))


def _stake(career: Career) -> Row:
    cost = aftermath.cost_of_defeat(career.fixture, career.war.rates)
    if career.battle == len(career.fixtures):
        return row("This battle decides the career", Ink.KEY, rule=Rule.CAREER)
    if cost >= career.confidence:
        return row("One more defeat ends the career", Ink.BAD, rule=Rule.CONFIDENCE)
    return row(f"A defeat costs {cost} confidence", Ink.DIM, rule=Rule.CONFIDENCE)


def _held(career: Career) -> Row:
    names = ", ".join(career.scenario.staff_cards[card].name for card in career.staff_cards)
    return labelled("Cards", names, Rule.STAFF_CARDS)


def _preamble(career: Career) -> Iterator[Row]:
    if career.stop is Stop.SIGNAL:
        signal = career.war.signals[career.signal]
        text = words.about(signal.text, career.division(career.concerned).name)
        yield Row((Span(f"{signal.name}. ", Ink.KEY), Span(text)), rule=career.signal)
    elif career.stop is Stop.PROMOTION:
        division = career.division(career.promotions[0])
        known = f" It has {corps.trait_names(division.traits, career)}." if division.traits else ""
        yield Row(
            (Span(f"{division.name}: ", Ink.KEY), Span(corps.make_up(division, career) + known)), rule=Rule.TRAITS
        )


def _plan(career: Career) -> Iterator[Row]:
    operation, going = career.operation, operations.going(career)
    assert operation
    if career.fixture.set_piece:
        yield row(career.sector.set_piece, Ink.HEADING, rule=Rule.CAREER)
    heading = Span(f"{title(operation.mission, operation.place, career)}: you {part(operation.attacks)}", Ink.KEY)
    yield Row((heading,), (Span("Your staff's odds: ", Ink.DIM), odds(operation, going, career)), Rule.OPERATIONS)
    yield next(orders_rows(table_for(operation, going, career), career))
    general, names = enemy.general(career).name, ", ".join(each.name for each in operation.enemy)
    yield row(
        f"Your {corps.bases_in(going)} against {general}'s {sum(each.size for each in operation.enemy)}: {names}.",
        rule=Rule.OPERATIONS,
    )
    portents = career.portents
    notes = [
        *([f"{portents.aircraft:+} aircraft"] if portents.aircraft else []),
        corps.trait_names(portents.traits, career),
    ]
    notes += [career.scenario.staff_cards[card].name for card in career.staff_cards]
    if any(notes):
        yield labelled("With", f"{', '.join(filter(None, notes))}.", Rule.STAFF_CARDS)


def _command(word: str, career: Career) -> Card:
    career = stops.appointed(word, career)
    divisions = (
        Row((Span(f"{each.name}: ", Ink.HEADING), Span(corps.make_up(each, career), Ink.DIM))) for each in career.corps
    )
    return Card(
        career.appointment.name, (row(career.appointment.story), *doctrine_rows(career), *divisions), rule=Rule.CAREER
    )


def _trait(word: str, career: Career) -> Card:
    trait, division = career.scenario.traits[word], career.division(career.promotions[0])
    bases = sum(count for kind, count in division.establishment.items() if trait.is_for(career.scenario.units[kind]))
    rows = (row(what_it_does(trait), Ink.GOOD, rule=word), row(), row(f"{trait.name}. {trait.story}", Ink.DIM))
    return Card(trait.name, rows, rule=word, brief=Span(f"for {counted(bases, 'base')}", Ink.DIM), gist=1)


def _answer(word: str, career: Career) -> Card:
    answer = career.war.signals[career.signal].answers[word]
    rows = tuple(words.answer_rows(answer, career.division(career.concerned).name, career.scenario))
    return Card(
        answer.label,
        rows,
        rule=career.signal,
        brief=Span("a gamble" if answer.needs else "", Ink.WARNING),
        gist=len(rows),
    )


def _operation(word: str, career: Career) -> Card:
    if word == stops.REST:
        rows = words.effect_rows(career.war.rates.rest, "", career.scenario)
        more = row("His divisions are made up too, and other operations are offered. No battle is missed.")
        return Card("Rest the corps", (*rows, more), rule=Rule.CORPS)
    operation = next(each for each in career.operations if each.place == word)
    going = best_divisions(operation, career)
    heading = row(
        f"{title(operation.mission, word, career)}: you {part(operation.attacks)}", Ink.KEY, rule=Rule.OPERATIONS
    )
    return Card(
        f"{career.scenario.places[word].name}: {career.scenario.missions[operation.mission].name.lower()}",
        (heading, *operation_rows(operation, going, career)),
        rule=Rule.OPERATIONS,
        brief=odds(operation, going, career),
        picture=maps.front_map(career, lit=word),
    )


def _division(division: Division, career: Career) -> Card:
    going = operations.going(career)
    goes, has_reserve = division in going, len(going) < len(career.roster)
    if division.away:
        state, order, note = "away ", "", f"It misses {counted(division.away, 'more battle')}."
    elif goes:
        stand_in = career.division(career.roster[len(going)]).name if has_reserve else ""
        state, order = "goes ", "spare" if has_reserve else ""
        note = f"Take this to rest it, and send {stand_in}." if has_reserve else "No division can take its place."
    else:
        state, order, note = (
            "rests",
            "send",
            f"It is made up for nothing meanwhile. Take this to send it in place of {going[-1].name}.",
        )
    rows = (*corps.portrait(division, career), row(note, Ink.DIM, rule=Rule.CORPS))
    full = division.size + division.missing
    brief = Span(
        f"{division.size}/{full} {state}",
        Ink.GOOD if goes and not division.missing else Ink.WARNING if goes else Ink.DIM,
    )
    name = f"{division.name} {'*' * len(division.traits)}".rstrip()
    return Card(name, rows, (order, division.id) if order else (), Rule.CORPS, brief=brief, why_not=note)


def _offer(offer: Offer, career: Career) -> Card:
    purchase = quartermaster.purchase_of(offer, career)
    taker = career.division(offer.division).name if offer.division else ""
    rows = list(words.effect_rows(purchase.effect, taker, career.scenario))
    if offer.ware is Ware.STAFF_CARD:
        card = career.scenario.staff_cards[offer.id]
        does = row(what_the_card_does(card, career.scenario.traits), Ink.GOOD, rule=card.id)
        rows = [row("A staff card, kept until you play it.", rule=Rule.STAFF_CARDS), does, row(card.story, Ink.DIM)]
    upgrades = purchase.effect.upgrades
    replaced = [kind for kind in upgrades if taker and kind in career.division(offer.division).establishment]
    for kind in dict.fromkeys((*purchase.effect.attaches, *replaced, *upgrades.values())):
        rows.append(row(words.figures(career.scenario.units[kind]), Ink.DIM, rule=Rule.UNITS))
    name = f"{purchase.name}: {taker}" if taker else purchase.name
    try:
        quartermaster.check_buying(offer, career)
    except Refusal as refusal:
        price = Span(f"cost {purchase.price}", Ink.DIM)
        return Card(
            name, (*rows, row(refusal.reason, Ink.WARNING)), rule=refusal.rule, brief=price, why_not=refusal.reason
        )
    gain = round(100 * (_chance(quartermaster.bought(offer, career)) - _chance(career)))
    rows.append(row(f"It adds about {gain}% to your odds today." if gain else "It will not tell today.", Ink.DIM))
    brief = f"{gain:+}%, cost {purchase.price}" if gain else f"cost {purchase.price}"
    return Card(name, tuple(rows), ("buy", offer.id), Rule.BUYING, brief=Span(brief, Ink.KEY))


def _chance(career: Career) -> float:
    assert career.operation
    return forecast.chance(career.operation, operations.going(career), career)


def _begin(career: Career) -> Card:
    operation = career.operation
    assert operation
    bonus = list(orders_rows(table_for(operation, operations.going(career), career), career))[1:]
    rows = (
        *bonus,
        *reward_rows(operation, career),
        row("Against you:", Ink.HEADING),
        *corps.enemy_rows(operation.enemy, career),
        *enemy_card_rows(operation, career),
    )
    return Card("Begin the battle", (*rows, _stake(career)), ("end",), Rule.OPERATIONS)


_CHOICES: dict[Stop, Callable[[str, Career], Card]] = {
    Stop.COMMAND: _command,
    Stop.PROMOTION: _trait,
    Stop.SIGNAL: _answer,
    Stop.OPERATION: _operation,
}
