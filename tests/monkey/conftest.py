import pytest

from tests.monkey.referee import Referee


@pytest.fixture
def referee(monkeypatch):
    return Referee(monkeypatch)
