"""Stands in for ../_kit.py, so that a solution can be run like its exercise."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
del sys.modules[__name__]
importlib.import_module(__name__)
