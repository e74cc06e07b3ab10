"""Carrying out the effect of a reward, a purchase, a doctrine or an answer."""

from attrs import evolve

from hc_tui.rulesets.high_command.rules.career import divisions, promotions
from hc_tui.rulesets.high_command.rules.career.state import Career, Division
from hc_tui.rulesets.high_command.rules.war import Effect

MOST_STAFF_CARDS = 3
MOST_SUPPLY = 12
MOST_AIRCRAFT = 50
"""Gained or lost for one battle."""
FEWEST_PRESENT = 3
"""The divisions that a corps always has with it."""


def applied(effect: Effect, division_id: str, career: Career) -> Career:
    """Only a battle can take the last of a commander's confidence."""
    portents = career.portents
    cards = (*career.staff_cards, effect.staff_card) if effect.staff_card else career.staff_cards
    corps = tuple(map(divisions.refilled, career.corps)) if effect.refills_all else career.corps
    if effect.joins and (joining := newcomer(career)):
        corps += (divisions.raised(joining, career),)
    career = evolve(
        career,
        supply=max(0, min(career.supply + effect.supply, MOST_SUPPLY)),
        confidence=max(1, min(career.confidence + effect.confidence, career.most_confidence)),
        staff_cards=cards[-MOST_STAFF_CARDS:],
        corps=corps,
        portents=evolve(
            portents,
            aircraft=max(-MOST_AIRCRAFT, min(portents.aircraft + effect.aircraft, MOST_AIRCRAFT)),
            enemy=portents.enemy + effect.enemy,
            traits=(*portents.traits, effect.trait) if effect.trait else portents.traits,
            enemy_traits=(*portents.enemy_traits, effect.enemy_trait) if effect.enemy_trait else portents.enemy_traits,
        ),
    )
    return _for_a_division(effect, career.division(division_id), career) if division_id else career


def concerns_a_division(effect: Effect) -> bool:
    return any((effect.attaches, effect.upgrades, effect.refills, effect.loses, effect.away, effect.promotes))


def is_of_use(effect: Effect, career: Career) -> bool:
    """Whether what it does for the corps as a whole could be done."""
    return all(
        (
            not effect.staff_card or len(career.staff_cards) < MOST_STAFF_CARDS,
            not effect.joins or newcomer(career),
            not effect.refills_all or any(each.missing for each in career.corps),
            not effect.away or sum(not each.away for each in career.corps) > FEWEST_PRESENT,
        )
    )


def can_afford(effect: Effect, career: Career) -> bool:
    return career.supply + effect.supply >= 0 and career.confidence + effect.confidence > 0


def suits(effect: Effect, division: Division, career: Career) -> bool:
    return all(
        (
            not division.away,
            sum(division.establishment.values()) + len(effect.attaches) <= divisions.LARGEST,
            not effect.upgrades or effect.upgrades.keys() & division.establishment.keys(),
            not effect.refills or division.missing,
            division.size - effect.loses >= divisions.CADRE,
            not effect.promotes or promotions.has_room(division, career),
        )
    )


def newcomer(career: Career) -> str:
    """The division that would join the corps, if there is room: the latest to have reached Africa."""
    serving = [each.id for each in career.corps]
    pool = {
        key: raising.first
        for key, raising in career.war.divisions.items()
        if key not in serving and raising.suits(career.side, career.fixture.month)
    }
    return max(pool, key=pool.__getitem__, default="") if len(serving) < divisions.MOST_DIVISIONS else ""


def _for_a_division(effect: Effect, division: Division, career: Career) -> Career:
    room = divisions.LARGEST - sum(division.establishment.values())
    division = divisions.with_more(division, effect.attaches[:room])
    division = divisions.upgraded(division, effect.upgrades) if effect.upgrades else division
    division = divisions.refilled(division) if effect.refills else division
    division = divisions.thinned(division, effect.loses, career.scenario)
    career = career.with_division(evolve(division, away=division.away + effect.away))
    return evolve(career, promotions=(*career.promotions, division.id)) if effect.promotes else career
