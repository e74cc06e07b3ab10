"""The last words on a career, and what to try in the next."""

from collections.abc import Iterator

from hc_tui.engine.measures import counted
from hc_tui.rulesets.high_command.presenter.career.words import hardship
from hc_tui.rulesets.high_command.rules.battle import Ending
from hc_tui.rulesets.high_command.rules.career.state import Career, Entry, Finish
from hc_tui.sides import Side

_EPILOGUES = {
    # With no ground gained, and then with some.
    (Side.AXIS, Finish.WON): (
        "The line holds, which is more than was expected. The communique calls this a victory, and for once it is one. "
        "The corps draws its first fresh bread in a month.",
        "The corps stops where its petrol runs out, a long way east of where anyone had planned for. In Cairo they "
        "burn the files. A decoration is flown out, in an aircraft that could have carried fuel.",
    ),
    (Side.ALLIES, Finish.WON): (
        "He comes no further. The fleet stays at Alexandria, and the staff in Cairo unpack. The corps is given four "
        "days' leave, by brigades.",
        "The road west is lined with his transport, none of it moving. The church bells are rung at home. The corps "
        "is told to rest, and an hour later, to follow him.",
    ),
    (Side.AXIS, Finish.HELD): (
        "The corps burns what it cannot carry, and gets back to the port in fair order. Its commander keeps his post. "
        "There is not much of it left to keep.",
        "The last battle goes against it a long way from home, and there is no petrol for another. The corps lays its "
        "mines and waits. Its commander is told that he is needed where he is.",
    ),
    (Side.ALLIES, Finish.HELD): (
        "The corps falls back on the Delta, and digs. Its commander keeps his post, chiefly because nobody else can be "
        "flown out in time.",
        "He slips away again, and the corps is too tired to follow. The victory will be some other corps', next "
        "spring. Its commander is thanked for preparing it.",
    ),
    (Side.AXIS, Finish.RELIEVED): (
        "The signal speaks of the commander's health. He flies out at night, low over the water. His successor finds "
        "the maps in order, and all the arrows pointing west.",
        "Ground was won, but not enough to be forgiven for the rest. The commander is posted to the reserve, and hears "
        "of the retreat on the wireless.",
    ),
    (Side.ALLIES, Finish.RELIEVED): (
        "A colonel brings the letter from Cairo by hand. The commander is offered a training area in India, and takes "
        "a day to refuse it.",
        "The corps has come a long way, and London has stopped believing that it will go further. The new man arrives "
        "two days early, and changes the dispositions that afternoon.",
    ),
}
_GIVEN_UP = {
    Finish.RESIGNED: "The request is granted by return of signal.",
    Finish.UNOPPOSED: "The patrols come back to say that he has gone. Nobody quite believes it.",
}
_HOARD, _TIRED, _MAULED = 6, 6, 9


def epilogue(career: Career, fate: Finish) -> str:
    start = list(career.war.sectors).index(career.war.lengths[career.length].start)
    has_gained = (career.front - start) * career.side.sign > 0
    return _GIVEN_UP.get(fate) or _EPILOGUES[career.side, fate][has_gained]


def next_time(career: Career) -> str:
    if career.fate is not Finish.WON:
        return next(_faults(career), "Try another command: each wants to be fought differently.")
    postings = list(career.war.postings.values())
    if career.posting == len(postings):
        return "There is no harder posting. Try another command, or the other side."
    return f"Try posting {career.posting + 1}. {hardship(postings[career.posting])}"


def _faults(career: Career) -> Iterator[str]:
    """Each that the defeats bear out, the likeliest cause first."""
    defeats = [entry for entry in reversed(career.diary) if entry.result.winner is career.side.enemy]

    def at(entry: Entry) -> str:
        return career.scenario.places[entry.place].name

    for reply in career.replies if career.fate is Finish.RELIEVED else ():
        signal = career.war.signals[reply.signal]
        if reply.passed is False and (cost := -signal.answers[reply.answer].failed.confidence) > 0:
            yield f"{signal.name} was a gamble, and cost {cost} confidence. Keep enough in hand to bear a defeat."
    for entry in defeats[:1]:
        if entry.unspent >= _HOARD:
            yield f"{at(entry)} was lost with {entry.unspent} supply unspent. Spend it before the battle that matters."
    for entry in sorted(defeats, key=lambda entry: -entry.short):
        if entry.short >= _TIRED:
            yield f"The corps went into {at(entry)} {entry.short} bases short. Let the divisions take turns, or rest."
    for entry in defeats:
        if entry.unplayed:
            yield f"{at(entry)} was lost with {counted(entry.unplayed, 'staff card')} unplayed."
    # Breaking off costs confidence, so it is poor advice for one who ran out of that.
    for entry in defeats[1:] if career.fate is not Finish.RELIEVED else ():
        if entry.lost >= _MAULED and entry.result.ending is not Ending.BROKEN_OFF:
            yield f"{at(entry)} was fought to the end, and cost {entry.lost} bases. Break off a battle that is lost."
    if (hard := sum(entry.stakes > 0 for entry in defeats)) > 1:
        yield f"{hard} of the defeats were in the hardest operation on offer. Take the easier when confidence is low."
    if career.diary[2:] and not any(entry.stakes > 0 for entry in career.diary):
        yield "The hardest operation was never taken. Early in a career, its reward can be worth the risk."
