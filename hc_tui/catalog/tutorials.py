"""The guided first battles that come with the game."""

from hc_tui import rulesets

SEQUELS = {
    rulesets.TUTORIAL: rulesets.CAREER,
    "western-desert/tutorial": "western-desert/nibeiwa",
    "desert-leader/tutorial": "desert-leader/el-agheila",
    "afrika-korps/tutorial": "afrika-korps/first-offensive",
}
"""Each one's id, and that of the scenario to which its closing word sends the player."""


def name_of(scenario_id: str) -> str:
    """Enough for a menu, without reading the file."""
    return scenario_id.partition("/")[2].replace("-", " ").title()
