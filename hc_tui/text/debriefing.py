"""A debrief in plain lines."""

from collections import deque

from hc_tui.match.debriefing import answerer
from hc_tui.match.worker import Worker
from hc_tui.review.debrief import Debrief
from hc_tui.review.debrief_sheets import in_words
from hc_tui.review.history import History
from hc_tui.text.wording import row_lines


def debrief_lines(history: History, battle: int | None, worker: Worker | None) -> list[str]:
    debrief = Debrief(history, battle)
    deque(debrief.work(answerer(debrief, worker)), maxlen=0)
    sheet = in_words(debrief)
    return [f"{sheet.title}.", *row_lines(sheet.rows)]
