"""Tools of a made-up school, for school.jsonl."""

PUPILS = {"5A": 28, "5B": 33, "6A": 24}
MARKS = {
    "S102": {"maths": 91, "history": 67},
    "S245": {"maths": 58, "history": 84},
}


def class_size(class_name: str) -> int:
    """The number of pupils in a class, such as 5A."""
    if class_name not in PUPILS:
        raise ValueError(f"no class is called {class_name}")
    return PUPILS[class_name]


def get_marks(student_id: str) -> dict[str, int]:
    """A student's latest mark in each subject."""
    return MARKS[student_id]


def days_to_holiday() -> str:
    """How many school days are left before the holiday."""
    return "37 school days"


def mark_absent(student_id: str, days: int = 1) -> str:
    """Record that a student is away."""
    return f"{student_id} is recorded as absent for {days} days."
