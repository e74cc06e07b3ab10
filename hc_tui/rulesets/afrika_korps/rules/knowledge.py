"""What each side may know, and a whole game that agrees with it."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.rulesets.afrika_korps.rules.events import Happening
from hc_tui.rulesets.afrika_korps.rules.secrets import campaign as campaign_secrets
from hc_tui.rulesets.afrika_korps.rules.secrets import hidden_stands
from hc_tui.rulesets.afrika_korps.rules.secrets import operation as operation_secrets
from hc_tui.rulesets.afrika_korps.rules.secrets import table as table_secrets
from hc_tui.rulesets.afrika_korps.rules.state.war import View, War
from hc_tui.sides import Side


def view(war: War, side: Side | None) -> View:
    """Once a battle that stands alone is over, nothing on its table is hidden."""
    campaign, operation, table = war.campaign, war.operation, war.table
    table_view = table_secrets.laid_bare if war.result and not campaign else table_secrets.view_of
    seen_war = evolve(
        war,
        campaign=campaign and campaign_secrets.view_of(campaign, side),
        operation=operation and operation_secrets.view_of(operation, side),
        table=table and table_view(table, side),
    )
    return View(side, seen_war)


def seen(event: Event, side: Side | None) -> Event | None:
    assert isinstance(event, Happening)
    return event.told_to(side)


def sample_state(view: View, dice: Dice) -> War:
    """From the outside in, since each layer's forces come from the one round it."""
    war, hidden = view.war, [side for side in Side if side is not view.side]
    campaign = war.campaign and campaign_secrets.sample(war.campaign, hidden, dice)
    operation = operation_secrets.sample(war.operation, campaign, dice) if war.operation and campaign else None
    table = war.table and hidden_stands.sample(war.table, operation, hidden, dice)
    return evolve(war, campaign=campaign, operation=operation, table=table)
