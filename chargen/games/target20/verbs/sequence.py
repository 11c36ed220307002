"""What a fight remembers of each fighter, and the two actions of a round.

Outside a fight, all of this finds nothing and does nothing.
"""

from collections.abc import Mapping

from chargen.games.target20.model.effects import PLAN
from chargen.games.target20.verbs.actors import ActorTurn

ACTIONS_A_ROUND = 2
MOVE, AIM, ATTACK, CHECK, LOST = "move", "aim", "attack", "check", "lost"
_DONE = {AIM: "aimed", ATTACK: "attacked", CHECK: "made a check"}

# The names of a fighter's marks. The first two hold another fighter's id.
AIMS_AT = "aims_at"
FACES = "faces"
AIM_SPOILED = "aim_spoiled"
COVER = "cover"  # the Profile that it gives against shots
MAY_CLEAVE = "may_cleave"
TRICKED = "tricked"  # "now" until the action is lost, and then "once"
PLANNER_INT = "planner_int"
PLAN_USED = "plan_used"  # in which round


def take_action(turn: ActorTurn, action: str) -> None:
    """Only moving repeats. An attack is a kind of check, so a round has one or the other."""
    if turn.fighter is None:
        return
    turn.need_own_turn()
    name, used = turn.model.name, turn.fighter.used
    rivals = (ATTACK, CHECK) if action in (ATTACK, CHECK) else (action,)
    if len(used) >= ACTIONS_A_ROUND:
        spent = ", ".join("one lost to a Trick" if each == LOST else each for each in used)
        turn.refuse(f"{name} has used both actions of this round ({spent}).")
    elif action != MOVE and (done := [each for each in used if each in rivals]):
        turn.refuse(f"{name} has {_DONE[done[0]]} in this round, and only moving repeats.")
    turn.use(action)


def zone_of(turn: ActorTurn) -> str:
    """Empty if the fight has no zones, so that everyone is close."""
    return turn.fighter.zone if turn.fighter else ""


def is_able(turn: ActorTurn) -> bool:
    return not turn.model.status


def nearby(turn: ActorTurn, *, foes: bool) -> list[ActorTurn]:
    """Those of the other side, or of the same, who are in the fighter's zone and can act."""
    own = turn.fighter
    return [
        other
        for other in turn.fighters()
        if own and other.fighter and is_able(other) and other.fighter.zone == own.zone
        if (other.fighter.is_foe != own.is_foe) == foes
    ]


def marked_fighter(turn: ActorTurn, mark: str) -> ActorTurn | None:
    """The one whom a mark such as FACES names, while they can act."""
    wanted = turn.marked(mark)
    return next((o for o in turn.fighters() if o.character.id == wanted and is_able(o)), None)


def faced(turn: ActorTurn) -> ActorTurn | None:
    """Whom the fighter has chosen in close combat."""
    other = marked_fighter(turn, FACES)
    return other if other and zone_of(other) == zone_of(turn) else None


def menacing(turn: ActorTurn) -> list[ActorTurn]:
    """Those who have chosen this fighter in close combat."""
    own = turn.character.id
    return [
        other
        for other in turn.fighters()
        if other.marked(FACES) == own and is_able(other) and zone_of(other) == zone_of(turn)
    ]


def is_in_melee(turn: ActorTurn) -> bool:
    return bool(faced(turn) or menacing(turn))


def follow_plan(turn: ActorTurn, bonuses: Mapping[str, int]) -> Mapping[str, int] | None:
    """The bonuses for a roll that the Plan helps, which is the first of a round; else None.

    The first of the bonuses is a hero's stat, for which the planner's INT stands if it is higher.
    """
    fight, fighter = turn.fight, turn.fighter
    if not (fight and fighter and fighter.has_timer(PLAN)):
        return None
    if turn.marked(PLAN_USED) == str(fight.round):
        return None
    turn.mark(PLAN_USED, str(fight.round))
    (_, own), *others = bonuses.items()
    lent = number_marked(turn, PLANNER_INT) or 0
    return {"the planner's INT": lent, **dict(others)} if lent > own else bonuses


def number_marked(turn: ActorTurn, mark: str) -> int | None:
    text = turn.marked(mark)
    return int(text) if text.isdecimal() and len(text) < 4 else None
