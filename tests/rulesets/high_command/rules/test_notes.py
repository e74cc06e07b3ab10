import pytest

from hc_tui.engine.serialization import structured
from hc_tui.rulesets.high_command.ai.doctrine import POSTURES
from hc_tui.rulesets.high_command.rules.notes import Notes, Posture


@pytest.mark.parametrize("stored", ["usual", "assault", "wary", "stand", "converge"])
def test_a_posture_that_a_save_may_hold_has_a_doctrine(stored):
    assert structured({"postures": {"pavia": stored}}, Notes).postures["pavia"] in POSTURES


def test_there_is_no_other_posture():
    assert set(Posture) == set(POSTURES)


def test_a_save_that_holds_another_is_refused():
    with pytest.raises(ValueError, match="charge"):
        structured({"postures": {"pavia": "charge"}}, Notes)
