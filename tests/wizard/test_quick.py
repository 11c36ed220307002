"""`hero --quick`, through numbered prompts. A | stands for Enter."""

import pytest

from chargen.dice.dealer import Dealer
from chargen.engine.batch import Batch, Order
from chargen.wizard.drafts import Draft
from chargen.wizard.prompts.plain import PlainPrompter
from chargen.wizard.quick import quick_hero
from tests.wizard import toy


@pytest.fixture
def quick(type_in, capsys):
    def quick(replies):
        type_in(replies)
        batch, order = Batch(toy.rules(), Dealer(1)), Order({}, kind_name="hero")
        return quick_hero(
            PlainPrompter(), batch, order, Draft(1, {})
        ).answers, capsys.readouterr().err

    return quick


def test_three_answers_and_a_yes_make_a_hero(quick):
    answers, shown = quick("Bo|army medic|3||")
    assert (answers["name"], answers["level"], answers["post"]) == ("Bo", 3, "Surgeon")
    assert "Question 3 of 3" in shown
    assert "Level: 3   Post: Surgeon   Gear: Knife" in shown


def test_drawing_again_keeps_the_answers(quick):
    answers, shown = quick("Bo|drifter|3|" + "draw again|" * 8 + "|")
    assert (answers["name"], answers["concept"], answers["level"]) == ("Bo", "drifter", 3)
    assert "Post: Cook" in shown
    assert "Post: Deckhand" in shown


def test_one_change_leaves_the_rest(quick):
    before, _ = quick("Bo|army medic|3||")
    after, _ = quick("Bo|army medic|3|change one thing|post|lawyer||")
    assert after == before | {"post": "Lawyer"}


def test_a_changed_answer_holds_for_the_next_draw(quick):
    answers, _ = quick("Bo|army medic|3|change one thing|concept|cook|draw again||")
    assert answers["post"] == "Cook"


def test_back_leads_from_the_hero_to_the_last_question(quick):
    assert quick("Bo|army medic|3|<|2||")[0]["level"] == 2


def test_quick_and_random_exclude_each_other(run):
    assert "only one" in run.error("hero", "--quick", "--random", code=2)
