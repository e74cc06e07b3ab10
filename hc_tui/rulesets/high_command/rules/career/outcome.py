"""How a career that is over is scored."""

from hc_tui.engine.decisions import CareerSummary, Outcome
from hc_tui.rulesets.high_command.rules.career.state import Career, Finish

VERDICTS = {
    Finish.WON: "The last battle is won",
    Finish.HELD: "The last battle is not won",
    Finish.RELIEVED: "Relieved of command",
    Finish.RESIGNED: "Resigned the command",
    Finish.UNOPPOSED: "The enemy has resigned",
}


def outcome_of(career: Career, fate: Finish, is_cut_short: bool) -> Outcome:
    """A career that is won leads by its victories. Any other trails by the battles that it did not win."""
    length, is_won = len(career.fixtures), fate in (Finish.WON, Finish.UNOPPOSED)
    lead = max(1, career.victories) if is_won else career.victories - length
    summary = CareerSummary(
        side=career.side,
        command=career.appointment.name if career.command else "",
        length=length,
        posting=career.posting,
        battles=len(career.diary),
        victories=career.victories,
        ending=(Finish.WON if is_won else fate).title(),
        is_cut_short=is_cut_short,
    )
    winner, turns = career.side if is_won else career.side.enemy, sum(entry.turns for entry in career.diary)
    return Outcome(winner, career.side.sign * lead, turns, VERDICTS[fate], "battle", career.length.title(), summary)
