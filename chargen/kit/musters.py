"""What the games share in a member's row on a group's card."""

from sheets import BODY, Block, Field, Lines, OnPaper, Track

BOX = 7.0
_MOST_BOXES = 30


def hit_point_track(total: int, lost: int) -> Block:
    """Boxes to cross off; or, where they would not fit a row, a line to count down on."""
    left = f"{total - lost} of {total}"
    if total <= _MOST_BOXES and lost <= total:
        return Track(total, lost, size=BOX, alt=f"{left} hit points")
    line = Field(left if lost else str(total), Lines(spare=1, pitch=10), "", BODY, "beside")
    return OnPaper(line, Field("Hit points", left))
