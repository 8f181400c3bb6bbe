"""What a run keeps count of, and the rules that agent.py leaves to others."""

from first_agent.loop.limits import Limits
from first_agent.loop.rules import Rules
from first_agent.loop.tally import Tally

__all__ = ["Limits", "Rules", "Tally"]
