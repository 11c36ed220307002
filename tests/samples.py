"""Small save files, written as a person would, for tests to start from."""

from pathlib import Path

import tomli_w

ZOE = {
    "format": 1,
    "name": "Zoë Łukasiewicz",
    "concept": "Crime reporter",
    "level": 3,
    "xp": 800,
    "stats": {"STR": 1, "DEX": 2, "CON": 0, "WIS": 3, "INT": 3, "CHA": 4},
    "skills": ["Journalism", "Lock-picking", "Photography", "Polish"],
    "talents": ["Favor", "Plan", "Uncanny Dodge"],
    "nerve": 12,
    "gear": ["Press card"],
}
GUARD = {
    "format": 1,
    "kind": "npc",
    "number": 7,
    "name": "Ada Cole",
    "role": "guard",
    "level": 1,
    "attack": "Baton",
    "attack_skilled": True,
    "threat": "1d6",
    "profile": 2,
    "hostility": 3,
    "suspicion": 8,
    "look": "Tall.",
    "hides": "Slept on duty.",
}


def write(name, text, encoding="utf-8"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def read(name):
    return Path(name).read_text("utf-8")


def hero_file(name="zoe.toml", /, **changes):
    return _toml(name, ZOE | changes)


def npc_file(name="guard.toml", /, **changes):
    return _toml(name, GUARD | changes)


def _toml(name, record):
    return write(name, tomli_w.dumps({k: v for k, v in record.items() if v is not None}))


def files_here():
    return sorted(path.name for path in Path().iterdir())
