from tests.samples import hero_file

FIGHTER = {"STR": 3, "DEX": 2, "CON": 3, "WIS": 2, "INT": 4, "CHA": 1}


def fighter(*talents, **changes):
    hero_file(**{"stats": FIGHTER, "talents": list(talents)} | changes)
