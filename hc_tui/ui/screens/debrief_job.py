"""A debrief being worked out in the background."""

from threading import Event, Thread

from hc_tui.engine.errors import GameError
from hc_tui.match.debriefing import answerer
from hc_tui.match.worker import Worker
from hc_tui.review.debrief import Debrief
from hc_tui.review.history import History
from hc_tui.sides import Side


class Job:
    """The thread only reads the journal and waits for the worker, unless there is none."""

    def __init__(self, history: History, number: int, side: Side | None) -> None:
        self._history, self._number, self._side = history, number, side
        self.debrief: Debrief | None = None
        self.fault = ""
        self.crash: Exception | None = None
        self._stopped = Event()
        self._thread: Thread | None = None
        self._thinks_here = False

    def start(self, worker: Worker | None) -> None:
        """It goes on from where it was stopped."""
        self._stopped, self._thinks_here = Event(), not worker
        self._thread = Thread(target=self._work, args=[worker, self._stopped, self._thread], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """After the question in hand. The staff's caches are for one thread at a time, so that may be waited for."""
        self._stopped.set()
        if self._thread and self._thinks_here:
            self._thread.join()

    def _work(self, worker: Worker | None, stopped: Event, earlier: Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            self.debrief = self.debrief or Debrief(self._history, self._number, self._side)
            work = self.debrief.work(answerer(self.debrief, worker))
            while not stopped.is_set() and next(work, None):
                pass
        except GameError as error:
            self.fault = str(error)
        except Exception as error:
            self.crash = error
