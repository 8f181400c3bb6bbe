"""Tools of a made-up gym, for gym.jsonl."""

from first_agent import ToolError

MEMBERS = {"M-31": {"visits": 46, "locker": 212}, "M-78": {"visits": 13, "locker": 109}}
PLACES = {"yoga": 6, "boxing": 11, "spinning": 17}


def member_record(member_id: str) -> dict[str, int]:
    """A member's visits this year, and their locker."""
    if member_id not in MEMBERS:
        raise ToolError(f"there is no member {member_id}.")
    return MEMBERS[member_id]


def free_places(course: str) -> str:
    """The places left in tonight's course."""
    return f"{PLACES[course.lower()]} places"


def pool_temperature() -> float:
    """The temperature of the pool, in Celsius."""
    return 27.5


def freeze_membership(member_id: str, weeks: int) -> str:
    """Pause a membership."""
    return f"{member_id} is paused for {weeks} weeks."
