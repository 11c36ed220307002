"""The verbs of `chargen play`."""

from chargen.games.modern.verbs import attack, checks, harm, means

VERBS = (
    checks.CHECK,
    checks.SAVE,
    attack.ATTACK,
    harm.HURT,
    harm.HIT,
    harm.HEAL,
    harm.ROUND,
    means.BUY,
    means.AWARD,
    means.XP,
    means.REFRESH,
)
