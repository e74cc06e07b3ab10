from hypothesis import given, settings
from hypothesis import strategies as st

from hc_tui.storage.differences import difference, patched

keys = st.sampled_from(["a", "b", "set", "patch"])
values = st.recursive(
    st.none() | st.integers(0, 3), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner)
)
maps = st.dictionaries(keys, values)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(maps, maps)
def test_a_difference_turns_one_map_into_the_other(before, after):
    assert patched(before, difference(before, after)) == after


def test_a_difference_holds_only_what_changed():
    before = {"same": list(range(100)), "grows": [1, 2], "inner": {"x": 1, "y": 2}}
    after = before | {"grows": [1, 2, 3], "inner": {"x": 1, "y": 3}}
    assert difference(before, after) == {"extend": {"grows": [3]}, "patch": {"inner": {"set": {"y": 3}}}}
