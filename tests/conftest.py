import gc
import shlex
import signal
import sys

import pytest

from hc_tui.cli import main
from hc_tui.player.profile import Profile

SOAK_SECONDS = 3600
"""The time limit of a soak test. That of the others is in pyproject.toml."""


def pytest_configure():
    # As in the game itself. At the usual threshold, walking the cached games took a twelfth of the run.
    gc.set_threshold(50_000)
    # `nohup` and `&` ignore these, and so would every child. A handler that does nothing is not passed on.
    for each in signal.Signals:
        if each.name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTSTP") and signal.getsignal(each) is signal.SIG_IGN:
            signal.signal(each, lambda *_: None)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("soak"):
            item.add_marker(pytest.mark.timeout(SOAK_SECONDS))


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish():
    # On its way out pytest collects five times over, and would walk every cached game each time.
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves, settings or logs. Without HC_TUI_SAVES, it would move the clone's games."""
    monkeypatch.setenv("HC_TUI_SAVES", str(tmp_path / "saves"))
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def profile(home):
    return Profile.local()


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command line, and gives its status, its output and its errors."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["hc-tui", *shlex.split(line)])
        with pytest.raises(SystemExit) as left:
            main()
        return left.value.code, *capsys.readouterr()

    return run
