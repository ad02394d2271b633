import pytest
from msgspec.structs import replace

from albion.judge.thinking.process import ThinkingProcess
from albion.judge.thinking.question import answer


class Mind:
    """Thinks in the test's own process, by rule of thumb, and keeps what it was asked."""

    def __init__(self):
        self.questions = []
        self.meanwhile = lambda question: None

    def ask(self, question):
        self.questions.append(question)
        self.meanwhile(question)
        return answer(replace(question, level="easy"))


@pytest.fixture
def mind(monkeypatch):
    mind = Mind()
    monkeypatch.setattr(ThinkingProcess, "ask", mind.ask)
    return mind


@pytest.fixture(autouse=True)
def _no_order_of_the_computers_is_refused(caplog):
    yield
    assert [one for one in caplog.get_records("call") if "were taken" in one.msg] == []
