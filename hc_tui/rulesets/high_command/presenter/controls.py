"""How each order is given on the screen, in the order of the menus."""

from functools import partial

from hc_tui.engine.controls import Control
from hc_tui.engine.keys import Key
from hc_tui.rulesets.high_command.presenter import dialogue, focus
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.staff.targeting import NO_SHOT

_NO_MOVE = ("There is no move left to make.", Rule.MOVEMENT)
_NO_MINES = ("All your mines are laid. Lift a field first.", Rule.MINEFIELDS)


_for_a_base = partial(Control[View], prompt="Which base?", nothing_to=_NO_MOVE)
_standing = partial(
    Control[View], Key.STANDING, brief="order", group="Standing order", prompt="Which formation?", nothing_to=_NO_MOVE
)


CONTROLS: dict[str, Control[View]] = {
    "choose": Control(Key.NONE, "Choose one of those offered"),
    "send": Control(Key.NONE, "Send a division", nothing_to=("No division is resting.", Rule.CORPS)),
    "spare": Control(Key.NONE, "Rest a division", nothing_to=("Every division must go.", Rule.CORPS)),
    "buy": Control(Key.NONE, "Spend supply", nothing_to=("Your supply will buy nothing.", Rule.BUYING)),
    "mine": Control(
        Key.WORKS,
        "Lay mines",
        brief="lay mines",
        prompt="Lay a belt of mines: where does it start?",
        focus=focus.laying_belt,
        nothing_to=_NO_MINES,
    ),
    "block": Control(Key.WORKS, "Lay mines", brief="lay mines", focus=focus.laying_block, nothing_to=_NO_MINES),
    "lift": Control(
        Key.WITHDRAW,
        "Lift mines, at set-up",
        brief="lift mines",
        prompt="Lift which minefield?",
        nothing_to=("You have no mines there.", Rule.MINEFIELDS),
    ),
    "place": _for_a_base(Key.MOVE, "Move this base", brief="move", focus=focus.placing),
    "move": _for_a_base(Key.MOVE, "Move this base", focus=focus.moving),
    "group": Control(
        Key.GROUP,
        "Move its whole formation",
        prompt="Move a formation: which base leads it? The others keep their places around it.",
        focus=focus.marching,
        nothing_to=_NO_MOVE,
    ),
    "advance": _standing("Advance to a place", focus=focus.advancing),
    "attack": _standing("Attack a formation", focus=focus.attacking),
    "hold": _standing("Hold its ground"),
    "fall-back": _standing("Fall back", focus=focus.falling_back),
    "breach": _standing(
        "Breach a minefield",
        focus=focus.breaching,
        nothing_to=("A breach takes infantry, and enemy mines to clear.", Rule.GAPS),
    ),
    "leave": _standing("Leave it to the staff"),
    "intent": _standing("Give it an intent", menu_line=dialogue.intent_line),
    "harry": _standing(
        "Set a target for aircraft",
        prompt="Which enemy formation?",
        focus=focus.harrying,
        nothing_to=("You have no aircraft.", Rule.AIR_STRIKES),
    ),
    "dig": _for_a_base(
        Key.TASK, "Dig in, or fill the trench", brief="trench", nothing_to=("No base can dig in here.", Rule.DUG_IN)
    ),
    "attach": Control(
        Key.ATTACH,
        "Attach to another HQ",
        prompt="Attach which formation, and then to which HQ?",
        nothing_to=("Only a formation without an HQ is attached, and to another HQ.", Rule.ATTACHMENT),
    ),
    "exchange": _for_a_base(
        Key.EXCHANGE,
        "Exchange: Cruiser or Infantry Tank",
        minor=True,
        nothing_to=("Only the British tanks of a force card can be exchanged.", Rule.TANK_MIX),
    ),
    "replace": Control(
        Key.REPLACE,
        "Replace a base",
        prompt="Bring back which base? Only those whose HQ is in action can come.",
        menu_line=dialogue.replacement_line,
        nothing_to=("No base can come back.", Rule.REPLACEMENTS),
    ),
    "exit": _for_a_base(
        Key.EXIT, "Exit by the marked edge", nothing_to=("No base is within a move of an exit.", Rule.BREAKOUT)
    ),
    "clear": _for_a_base(
        Key.CLEAR,
        "Clear a gap in the mines",
        brief="clear mines",
        focus=focus.clearing,
        nothing_to=("Clearing a gap takes infantry, unmoved and right against enemy mines.", Rule.GAPS),
    ),
    "strike": Control(
        Key.AIR,
        "Call an air strike",
        brief="air",
        focus=focus.striking,
        nothing_to=("You have no aircraft free.", Rule.AIR_STRIKES),
    ),
    "play": Control(
        Key.MARKER,
        "Play a staff card",
        brief="staff card",
        menu_line=dialogue.staff_card_line,
        nothing_to=("You hold no staff card that would do anything now.", Rule.STAFF_CARDS),
    ),
    "fire": _for_a_base(
        Key.FIRE,
        "Fire",
        focus=focus.aiming,
        nothing_to=("It has no spotted enemy in range and in sight.", Rule.SPOTTING),
    ),
    "volley": Control(Key.FIRE_ALL, "Fire everything", brief="fire all", nothing_to=NO_SHOT),
    "claim": Control(Key.CLAIM, "Claim victory"),
    "end": Control(Key.END, "End the phase", confirmation=dialogue.confirm_end),
    "withdraw": _for_a_base(
        Key.WITHDRAW,
        "Withdraw by your own edge",
        minor=True,
        nothing_to=("No base is within a move of your own edge.", Rule.WITHDRAWAL),
    ),
    "break-off": Control(
        Key.CONCEDE,
        "Break off the battle",
        group="Give up",
        minor=True,
        confirmation=dialogue.confirm_break_off,
        nothing_to=("This battle cannot be broken off.", Rule.BREAKING_OFF),
    ),
    "concede": Control(
        Key.CONCEDE,
        "Concede",
        group="Give up",
        usual=True,
        minor=True,
        confirmation=dialogue.confirm_concession,
    ),
}
