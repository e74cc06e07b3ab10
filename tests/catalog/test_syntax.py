import tomllib

import pytest

from hc_tui.catalog import index, syntax

TRICKY = """\
a = "x # [not a table]"   # b = 1
"Quoted.Key" = '''
c = 2
'''
when = 1941-06-15 07:00:00.5
[[t]]
list = [
  1.5, { deep.er = "]" },

  [],
]
[[t]]
[t.u]
v = ""
"""


def test_each_value_has_the_line_on_which_it_starts():
    assert syntax.lines_of(TRICKY) == {
        ("a",): 1,
        ("quoted.key",): 3,
        ("when",): 5,
        ("t",): 6,
        ("t", 0): 6,
        ("t", 0, "list"): 7,
        ("t", 0, "list", 0): 8,
        ("t", 0, "list", 1): 8,
        ("t", 0, "list", 1, "deep"): 8,
        ("t", 0, "list", 1, "deep", "er"): 8,
        ("t", 0, "list", 2): 10,
        ("t", 1): 12,
        ("t", 1, "u"): 13,
        ("t", 1, "u", "v"): 14,
    }


def places(value, place=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return {found for key, part in parts for found in ((*place, key), *places(part, (*place, key)))}


@pytest.mark.parametrize("entry", index.shipped(), ids=lambda entry: entry.id)
def test_it_finds_the_same_places_as_tomllib(entry):
    text = entry.path.read_text(encoding="utf-8")
    assert syntax.lines_of(text).keys() == places(tomllib.loads(text))


@pytest.mark.parametrize(
    ("text", "line"),
    [("a = [[[1]]]", None), ("\na = [[[[1]]]]", 2), ("a.b.c = 1", None), ("a.b.c.d = 1", 1), ('a = "[[[[...."', None)],
)
def test_depth_counts_brackets_and_the_parts_of_a_key(text, line):
    assert syntax.too_deep(text, 3) == line
