"""What supply can buy before a battle."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.rulesets.high_command.rules.career import divisions, effects, operations
from hc_tui.rulesets.high_command.rules.career.state import Career, Offer, Ware
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.war import Effect, Purchase

PURCHASES, STAFF_CARDS = 3, 2
REFIT = "refit"


def stocked(career: Career, dice: Dice) -> Career:
    offers: list[Offer] = []
    for key, purchase in dice.deal(career.war.purchases.items(), len(career.war.purchases)):
        takers = [each.id for each in career.corps if effects.suits(purchase.effect, each, career)]
        if len(offers) < PURCHASES and takers and purchase.suits(career.side, career.fixture.month):
            taker = dice.pick(takers) if effects.concerns_a_division(purchase.effect) else ""
            offers.append(Offer(Ware.PURCHASE, key, taker))
    cards = (Offer(Ware.STAFF_CARD, card) for card in dice.deal(career.scenario.staff_cards, STAFF_CARDS))
    return evolve(career, offers=(*offers, *cards))


def on_offer(career: Career) -> dict[str, Offer]:
    """By the word that buys each. Of the divisions that are going, the most worn can be refitted."""
    offers = list(career.offers)
    if (worn := max(operations.going(career), key=lambda each: each.missing)).missing:
        offers.append(Offer(Ware.REFIT, REFIT, worn.id))
    return {offer.id: offer for offer in offers}


def purchase_of(offer: Offer, career: Career) -> Purchase:
    if offer.ware is Ware.PURCHASE:
        return career.war.purchases[offer.id]
    if offer.ware is Ware.STAFF_CARD:
        card = career.scenario.staff_cards[offer.id]
        return Purchase(name=card.name, price=card.price, effect=Effect(staff_card=card.id))
    division = career.division(offer.division)
    lacking = divisions.might(division.establishment, career) - divisions.might(division.bases, career)
    return Purchase(name="Refit", price=-(-lacking // career.war.rates.refit), effect=Effect(refills=True))


def check_buying(offer: Offer, career: Career) -> Purchase:
    purchase = purchase_of(offer, career)
    if purchase.price > career.supply:
        raise Refusal(f"That costs {purchase.price} supply, and you have {career.supply}.", Rule.BUYING)
    if not effects.can_afford(purchase.effect, evolve(career, supply=career.supply - purchase.price)):
        raise Refusal("You have too little supply or confidence for that.", Rule.BUYING)
    if purchase.effect.staff_card and len(career.staff_cards) >= effects.MOST_STAFF_CARDS:
        raise Refusal(f"You can hold only {effects.MOST_STAFF_CARDS} staff cards.", Rule.STAFF_CARDS)
    if not effects.is_of_use(purchase.effect, career):
        raise Refusal("The corps has no use for that now.", Rule.BUYING)
    if offer.division and not effects.suits(purchase.effect, career.division(offer.division), career):
        raise Refusal(f"{career.division(offer.division).name} has no room or use for that now.", Rule.CORPS)
    return purchase


def bought(offer: Offer, career: Career) -> Career:
    purchase = check_buying(offer, career)
    left = tuple(each for each in career.offers if each != offer)
    return effects.applied(
        purchase.effect, offer.division, evolve(career, supply=career.supply - purchase.price, offers=left)
    )
