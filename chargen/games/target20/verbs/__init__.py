"""The rules at the table: the verbs of `chargen play`."""

from chargen.games.target20.verbs import (
    attack,
    checks,
    experience,
    harm,
    maneuvers,
    recovery,
    social,
)

VERBS = (
    checks.CHECK,
    checks.SAVE,
    attack.ATTACK,
    attack.SHOOT,
    harm.HURT,
    maneuvers.MOVE,
    maneuvers.AIM,
    maneuvers.TAKE_COVER,
    maneuvers.FACE,
    recovery.REST,
    recovery.SPEND,
    recovery.END_SCENE,
    experience.XP,
    social.REACT,
    social.CAPTIVATE,
    social.TRICK,
    maneuvers.TAKE_STANCE,
    maneuvers.MAKE_PLAN,
)
