"""The rules at the table: the verbs of `chargen play`."""

from chargen.games.reigns.verbs import attack, checks, harm

VERBS = (checks.CHECK, attack.ATTACK, harm.HURT, harm.HEAL)
