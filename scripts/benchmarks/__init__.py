"""The measurements behind scripts/benchmark.py."""

import os
import subprocess
import sys


def spent(process: subprocess.Popen[bytes]) -> tuple[float, float]:
    """Wait for it to end, and give its CPU milliseconds and peak megabytes. Not on Windows."""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    megabyte = 1024**2 if sys.platform == "darwin" else 1024
    return 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / megabyte


def report(what: str, value: float, unit: str, most: float) -> bool:
    met = value <= most
    print(f"{what}: {value:.2f} {unit} (target: at most {most:g}){'' if met else '  MISSED'}")
    return met
