"""Writes down what a player can see of every scenario: python -m tests.record FOLDER [PART OF AN ID]...

To prove that a change alters nothing, record before and after it and compare the folders with `diff -r`. Each file has
a seeded game's orders, sentences and digests, and then, at a decision of each kind, the screens that every key leads to
and the answers to right and wrong orders.
"""

import json
import os
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import blake2b
from pathlib import Path

from click.testing import CliRunner

from hc_tui.catalog.setup import agree
from hc_tui.cli import hc_tui
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import Refusal
from hc_tui.match.match import Match
from hc_tui.match.seat import Seat
from hc_tui.player.profile import Profile
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from hc_tui.storage.store import Store
from tests.conformance.playing import SCENARIOS, SEED, offered_orders, play_game, spread
from tests.ui.keyboard import app_for, at_keyboard

DECISIONS, MOMENTS = 40, 8
LONGER = {"afrika-korps/first-offensive": (160, 24), "afrika-korps/mediterranean": (80, 14)}
OPTIONS = {"afrika-korps/first-offensive": {"contacts": "fight"}}
LOOKS = [((80, 24), "sand"), ((160, 50), "sand"), ((120, 40), "mono"), ((200, 60), "basic")]
LOOKING = ["v", "v", "v", "v", "tab", "x", "escape", "enter", "escape", "space", "J", "L", "x", "escape", "i", "escape"]
AFTER_A_VERB = ["enter", "right", "tab", "enter", "down", "enter"]
TALK = "look\nunits all\nchoices\nstaff\nstaff\nstaff\nlook 3,3\nstaff\nunits\nstaff\nstaff\nstaff\nchoices\nreport\n"


def the_game(game):
    ruleset, codec = game.loaded.ruleset, Codec(game.loaded)
    for act in game.acts:
        yield f"{act.side} {act.order} final={act.final}"
        for event in filter(None, (ruleset.seen(event, Side.AXIS) for event in act.events)):
            yield f"  {event.kind} [{event.rule}] {ruleset.presenter.describe_event(event, Side.AXIS).text}"
    yield from (f"digest {codec.digest(moment.state)}" for moment in spread(game.moments, 20))
    yield f"digest {codec.digest(game.acts[-1].state)}"


def the_answers(moment):
    ruleset, view, chance = moment.ruleset, moment.view, random.Random(1)
    grammar, public = ruleset.grammar, ruleset.narrator.public(view)
    yield f"view {_hashed(json.dumps(public))} choices {' '.join(grammar.choices(view).words)}"
    units = [unit["id"] for unit in public["units"]] or ["nobody"]
    right = list(offered_orders(grammar, view, SeededDice(SEED, "record")))

    def any_word(slot):
        return f"{chance.randrange(15)},{chance.randrange(11)}" if slot.pick == "cell" else chance.choice(units)

    wrong = [[word, *map(any_word, grammar.verbs[word].slots)] for word in sorted(grammar.verbs)]
    nearly = [[*words[:-1], any_word(grammar.verbs[words[0]].slots[-1])] for words in right if words[1:]]
    for words in (*right, *wrong, *nearly):
        yield f"{' '.join(words)}: {_tried(lambda words=words: ruleset.preview(view, grammar.read(view, words)))}"
        if words not in right:
            yield f"  {_tried(lambda words=words: moment.resumed().give(grammar.read(view, words)))}"


def the_screens(game, moment, size, theme, profile):
    terms = agree(game.loaded, game.loaded.scenario.only_side or "both", options=game.options, seed=game.seed)
    if moment.decision.side not in terms.humans:
        return []
    match = Match(game.loaded, terms, Store(profile.saves.claim_like("record")), moment.position)
    seat, lines, shown = Seat(match), [], {}
    seat.asks_reactions = True

    def not_given(words, _):
        raise Refusal(f"given: {' '.join(words)}", "")

    seat.submit = not_given
    seat.wait = None

    async def script(keyboard):
        app = keyboard.app

        def press(key):
            app.router.press(key)
            lines.append(f"-- {key}")
            for canvas in app.screen.canvases:
                width, height = canvas.size if canvas.size.width else (76, 40)
                painted = canvas._painter(width, height) if canvas.display else []
                rows = [f"{''.join(each.text for each in line).rstrip()} |{_looks(line)}" for line in painted]
                before, shown[canvas.id] = shown.get(canvas.id, []), rows
                lines.extend(f"{canvas.id} {y}: {row}" for y, row in enumerate(rows) if before[y : y + 1] != [row])

        for key in LOOKING:
            press(key)
        for key in sorted({verb.key.value for verb in seat.ruleset.grammar.verbs.values()} - {"", "C"}):
            press(key)
            for following in AFTER_A_VERB:
                if keyboard.game.commands.refusal or app.screen is not keyboard.game:
                    break
                press(following)
            app.router.press("escape")
            keyboard.game.commands.menu = None

    app = app_for(profile, seat, theme=theme)
    app.settings = app.settings.__class__(ask_reactions=True)
    at_keyboard(app, script, size)
    match.close()
    return lines


def the_commands(scenario):
    lines = (f"check {scenario}", f"play {scenario} --seed 5 --save talk --text", "report talk", "check talk")
    return (CliRunner().invoke(hc_tui, line.split(), input=TALK, catch_exceptions=False).output for line in lines)


def record(folder, scenario):
    decisions, most = LONGER.get(scenario, (DECISIONS, MOMENTS))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(dict.fromkeys(("HC_TUI_SAVES", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), scratch))
        game = play_game(scenario, SEED, OPTIONS.get(scenario), decisions)
        lines = [*the_game(game), *the_commands(scenario)]
        for number, moment in enumerate(spread(game.sample(), most)):
            lines += [f"== {moment.decision}", *the_answers(moment)]
            lines += the_screens(game, moment, *LOOKS[number % len(LOOKS)], Profile.local())
        (folder / f"{scenario.replace('/', '.')}.txt").write_text("\n".join(lines).replace(scratch, "SAVES") + "\n")


def _tried(deed):
    try:
        answer = deed()
    except Refusal as refusal:
        return f"{refusal.reason} [{refusal.rule}]"
    return "taken" if answer is None else " ".join(f"{name}={chance}" for name, chance in answer.chances.items())


def _looks(line):
    return _hashed(str([str(each.style) for each in line for _ in each.text]))


def _hashed(text):
    return blake2b(text.encode(), digest_size=3).hexdigest()


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    wanted = [each for each in SCENARIOS if any(part in each for part in sys.argv[2:] or [""])]
    with ProcessPoolExecutor(min(2, len(wanted))) as pool:
        list(pool.map(partial(record, target), wanted[::-1]))
