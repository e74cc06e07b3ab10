from hc_tui.rulebook.page import Block, read_page

SOURCE = """\
+++
title = "Camels"
basis = "ruling"
words = ["dromedary"]
related = ["water"]
+++
A camel walks
{{pace}} a turn.
- It is never
  thirsty.
- It spits.
```
{{loads}}
```
The end.
"""
PAGE = read_page("camels", SOURCE, {"pace": "4 in", "loads": "Hay   2\nGuns  1"})


def test_the_front_matter_names_the_page():
    assert (PAGE.id, PAGE.title, PAGE.basis) == ("camels", "Camels", "Our ruling")
    assert (PAGE.words, PAGE.related) == (("dromedary",), ("water",))


def test_prose_is_unwrapped_and_tables_are_left_alone():
    assert PAGE.blocks == (
        Block("paragraph", "A camel walks 4 in a turn."),
        Block("bullet", "It is never thirsty."),
        Block("bullet", "It spits."),
        Block("table", "Hay   2\nGuns  1"),
        Block("paragraph", "The end."),
    )


def test_the_text_is_the_whole_page_with_its_basis():
    assert PAGE.text == (
        "Camels (Our ruling)\n\nA camel walks 4 in a turn.\n- It is never thirsty.\n- It spits.\n\n"
        "Hay   2\nGuns  1\n\nThe end."
    )


def test_a_wrapped_bullet_hangs_under_its_first_word():
    assert "\n- It is never\n  thirsty.\n" in PAGE.wrapped(15)
