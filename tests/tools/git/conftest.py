import os

import pytest

from tests.support.repos import make_repo


@pytest.fixture(autouse=True)
def no_personal_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("FIXUI_HOME", str(tmp_path / "home"))


@pytest.fixture
def repo(tmp_path):
    files = {"index.html": "<p>Hi</p>\n", "a.css": "one\ntwo\nthree\nfour\nfive\n", "notes.txt": "notes\n"}
    return make_repo(tmp_path / "my répo 仓库", files)
