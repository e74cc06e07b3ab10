import pytest

from hc_tui.match.profile import Profile


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves, settings or logs."""
    monkeypatch.setenv("HC_TUI_SAVES", str(tmp_path / "saves"))
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def profile(home):
    return Profile.local()
