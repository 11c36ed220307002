"""The rules at the table: the verbs of `chargen play`."""

from chargen.games.target20.verbs import attack, checks, experience, harm, recovery, social

VERBS = (
    checks.CHECK,
    checks.SAVE,
    attack.ATTACK,
    harm.HURT,
    recovery.REST,
    recovery.SPEND,
    recovery.END_SCENE,
    experience.XP,
    social.REACT,
    social.CAPTIVATE,
    social.TRICK,
)
