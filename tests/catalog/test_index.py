"""Finding a scenario by id, bare name or file."""

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.listing import listing
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.errors import BadInput


@pytest.mark.parametrize("name", ["high-command/beda-fomm", "beda-fomm", "Beda-Fomm"])
def test_a_shipped_scenario_is_found_by_its_id_or_bare_name_in_any_case(name):
    assert index.find(name).id == "high-command/beda-fomm"


@pytest.mark.parametrize("file_name", ["my-raid.toml", "my-raid"])
def test_a_file_is_found_by_its_path_and_named_after_it(tmp_path, file_name):
    path = tmp_path / file_name
    path.write_bytes(index.find("beda-fomm").path.read_bytes())
    scenario = load_scenario(str(path)).scenario
    assert (scenario.id, scenario.title) == ("my-raid", "Beda Fomm")


def test_a_stray_file_does_not_hide_a_shipped_scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tunisia").write_text("holiday plans")
    assert index.find("tunisia").id == "high-command/tunisia"


@pytest.mark.parametrize(
    ("name", "nearest"),
    [("beda-fom", "beda-fomm"), ("halfaya", "halfaya-pass"), ("high-command/tunis", "high-command/tunisia")],
)
def test_an_unknown_name_is_answered_with_the_nearest(name, nearest):
    with pytest.raises(BadInput, match=f"Did you mean '{nearest}'"):
        index.find(name)


@pytest.mark.parametrize("name", ["", ".", "x" * 5000, "x" * 5000 + ".toml", "nul\0", "nul\0.toml"], ids=range(6))
def test_a_name_that_no_file_could_have_is_refused_like_any_other(name):
    with pytest.raises(BadInput):
        load_scenario(name)


def test_the_listing_has_every_scenario_with_a_summary_and_starts_with_the_career_and_the_small_battles():
    listed = [each.scenario for each in listing()]
    assert sorted(scenario.id for scenario in listed) == sorted(entry.id for entry in index.shipped())
    assert all(scenario.title and scenario.summary for scenario in listed)
    assert [scenario.title for scenario in listed[:4]] == ["Career", "Tutorial", "Beda Fomm", "Halfaya Pass"]
