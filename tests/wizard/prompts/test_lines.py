from chargen.wizard.prompts.lines import wrapped


def test_wide_letters_take_two_columns():
    assert wrapped("山田 太郎 花子", 10) == ("山田 太郎", "花子")


def test_an_indented_line_hangs_and_an_empty_one_stays():
    assert wrapped("  one two three\n\nfour five six", 12) == (
        "  one two",
        "    three",
        "",
        "four five",
        "six",
    )


def test_a_word_longer_than_a_row_loses_nothing():
    assert wrapped("x" * 25, 10) == ("x" * 10, "x" * 10, "x" * 5)


def test_control_codes_are_spelled_out():
    assert wrapped("\x1b[2J", 20) == ("\\u001b[2J",)
