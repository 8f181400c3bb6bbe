"""What a run keeps count of, and the rules that agent.py leaves to others."""
