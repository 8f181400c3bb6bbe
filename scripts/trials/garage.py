"""Tools of a made-up garage, for garage.jsonl."""

JOBS = {
    "J31": {"work": "brakes", "hours": 6, "mechanic": "ME-4"},
    "J58": {"work": "clutch", "hours": 9, "mechanic": "ME-7"},
}
BAYS = {"ME-4": 13, "ME-7": 21}
PRICES = {"W-10": 26, "T-55": 119, "B-72": 148}


def get_job(job_id: str) -> dict[str, object]:
    """Look up a repair job: the work, its hours and the code of its mechanic."""
    if job_id not in JOBS:
        raise LookupError(f"there is no job {job_id}")
    return JOBS[job_id]


def find_bay(mechanic: str) -> str:
    """The bay where a mechanic works, by the mechanic's code."""
    return f"{mechanic} works in bay {BAYS[mechanic]}"


def part_price(part: str) -> int:
    """The price of a spare part, in euros."""
    return PRICES[part]


def close_job(job_id: str) -> str:
    """Mark a repair job as finished."""
    return f"Job {job_id} is closed; the invoice number is 4486."
