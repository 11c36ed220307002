"""The verbs of `chargen play`."""

from chargen.games.modern.verbs import (
    ammunition,
    attack,
    casting,
    checks,
    fighting,
    harm,
    manifesting,
    means,
    recovery,
)

VERBS = (
    checks.CHECK,
    checks.SAVE,
    attack.ATTACK,
    ammunition.RELOAD,
    casting.CAST,
    manifesting.MANIFEST,
    harm.HURT,
    harm.HIT,
    recovery.HEAL,
    recovery.REST,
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
