"""Check your work on the exercises, offline."""

import sys

from _start import ROOT, prepare

prepare()
sys.path.insert(0, str(ROOT / "exercises"))

from _checks.command import main  # noqa: E402

sys.exit(main())
