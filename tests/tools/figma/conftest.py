import pytest


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    """An empty cache and index, and a bridge that would take any free port."""
    monkeypatch.setenv("FIXUI_HOME", str(tmp_path / "fixui home"))
    monkeypatch.setenv("FIXUI_BRIDGE_PORT", "0")
