"""The verbs of `chargen play`."""

from chargen.games.modern.verbs import attack, checks, fighting, harm, means, recovery

VERBS = (
    checks.CHECK,
    checks.SAVE,
    attack.ATTACK,
    harm.HURT,
    harm.HIT,
    recovery.HEAL,
    recovery.ROUND,
    recovery.RECOVER,
    recovery.SPEND,
    means.BUY,
    means.SELL,
    means.AWARD,
    means.XP,
    means.REFRESH,
    *fighting.VERBS,
)
