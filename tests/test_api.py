import pytest

import chargen


def test_the_public_names():
    assert chargen.__all__ == [
        "Character",
        "ChargenError",
        "load",
        "make_hero",
        "make_npcs",
        "save",
    ]


def test_make_save_and_load(tmp_path):
    hero = chargen.make_hero({"name": "Bo", "level": 4, "talents": ["plan"]}, seed=1)
    cast = [hero, *chargen.make_npcs(roles=["guard:2@1"], seed=1)]
    assert chargen.save(cast, tmp_path / "a.pdf", paper="a4", backs="fold") == []
    loaded = chargen.load(tmp_path / "a.pdf")
    assert isinstance(hero, chargen.Character)
    assert [c.to_record() for c in loaded] == [c.to_record() for c in cast]
    assert (loaded[0].name, loaded[0].derived["skill_bonus"], list(loaded[0].problems)) == (
        "Bo",
        3,
        [],
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: chargen.make_hero({"levle": 2}),
        lambda: chargen.make_hero(game="chess"),
        lambda: chargen.make_npcs(0),
        lambda: chargen.load("nobody.toml"),
        lambda: chargen.save([], "a.pdf"),
    ],
)
def test_every_refusal_is_our_error(call):
    with pytest.raises(chargen.ChargenError):
        call()
