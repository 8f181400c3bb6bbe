"""All that the loop in agent.py leaves to others: asking, acting, checks, and a run's state."""
