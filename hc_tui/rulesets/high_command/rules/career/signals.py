"""Signals: a question from above, with a price either way."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules.career import divisions, effects
from hc_tui.rulesets.high_command.rules.career.state import Career, Division
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.war import Answer, Concerning, Signal

ARRIVES = Throw.needing(3, because=Rule.SIGNALS)


def drawn(career: Career, dice: Dice) -> Career:
    """None comes twice, and none with an answer that could not be given."""
    if not ARRIVES.roll(dice, by=None).passed:
        return career
    seen = {reply.signal for reply in career.replies}
    for key, signal in dice.deal(career.war.signals.items(), len(career.war.signals)):
        if key not in seen and _is_timely(signal, career) and (concerned := _concerned(signal, career)):
            return evolve(career, signal=key, concerned=dice.pick(concerned).id)
    return career


def answered(answer: Answer, passed: bool | None, career: Career) -> Career:
    career = effects.applied(answer.effect, career.concerned, career)
    if passed is not None:
        career = effects.applied(answer.passed if passed else answer.failed, career.concerned, career)
    return career


def gamble(answer: Answer, signal_id: str) -> Throw | None:
    return Throw.needing(answer.needs, because=signal_id) if answer.needs else None


def _is_timely(signal: Signal, career: Career) -> bool:
    return signal.suits(career.side, career.fixture.month) and all(
        effects.can_afford(answer.effect, career) and effects.is_of_use(effect, career)
        for answer in signal.answers.values()
        for effect in (answer.effect, answer.passed, answer.failed)
    )


def _concerned(signal: Signal, career: Career) -> list[Division]:
    every = [each for answer in signal.answers.values() for each in (answer.effect, answer.passed, answer.failed)]
    able = [
        division
        for division in career.corps
        if all(effects.suits(effect, division, career) for effect in every)
        and (not signal.arm or divisions.has_arm(division, [signal.arm], career.scenario))
    ]
    able.sort(key=lambda each: (len(each.traits), divisions.might(each.bases, career)))
    if signal.concerning is Concerning.WEAKEST:
        return sorted(able, key=lambda each: -each.missing)[:1]
    return able[-1:] if signal.concerning is Concerning.STRONGEST else able
