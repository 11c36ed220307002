"""What the day has used up. Few characters are asked any of it."""

from chargen.engine.interview import Interview
from chargen.engine.questions import Number, Stage
from chargen.games.modern.model.hero import NOTHING_USED, Used
from chargen.games.modern.rules.progress import Progress


def ask_used(ask: Interview, progress: Progress) -> Used:
    def amount(key: str, prompt: str) -> int:
        return ask(Number(key, prompt, 0, 999, default=0, stage=Stage.STATE))

    if not progress.powers:
        return NOTHING_USED
    return Used(
        amount("spent.power_points", "Power points spent"),
        amount("spent.free_powers", "Free level 0 powers used"),
    )
