"""Measure what the agent costs, offline. Exits 1 if a target is missed. See docs/figures.md."""

import argparse
import importlib
import sys

from _start import prepare

NAMES = (
    "cost",
    "show",
    "documents",
    "tables",
    "loop",
    "parser",
    "chat",
    "notes",
    "together",
    "team",
    "origins",
    "web",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
parser.add_argument("--peers", metavar="DIR", help="also measure other frameworks, installed here")
args = parser.parse_args()
if unknown := set(args.names) - set(NAMES):
    parser.error(f"unknown: {', '.join(unknown)}")
prepare()

met = []
for name in sorted(args.names or NAMES, key=NAMES.index):  # memory first, while we are small
    print(f"\n== {name}")
    measure = importlib.import_module(f"benchmarks.{name}").measure
    met += measure(args.peers) if name == "cost" else measure()
sys.exit(0 if all(met) else 1)
