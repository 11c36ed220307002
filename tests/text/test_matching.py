from chargen.text.matching import hint, match


def test_names_match_however_they_are_typed():
    names = ["Harm's Way", "Sharp-shooter"]
    assert [match(text, names) for text in ("HARM’S  way", "sharp shooter", "x")] == [*names, None]
    assert hint("sharpshoter", names) == "; did you mean Sharp-shooter?"
