"""The room around a prompt."""

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from chargen.wizard.prompts.frame import Frame
from chargen.wizard.prompts.prompter import Banner


def test_a_banner_taller_than_the_screen_leaves_an_empty_explanation_empty():
    with create_app_session(input=DummyInput(), output=DummyOutput()):
        assert Frame(Banner("-- Your hero"), 0).explanation_rows("", -2) == []
