import io
import sys

import pytest


@pytest.fixture
def type_in(monkeypatch):
    """Pipe replies to the numbered prompts. A | stands for Enter."""
    return lambda replies: monkeypatch.setattr(
        sys, "stdin", io.StringIO(replies.replace("|", "\n"))
    )
