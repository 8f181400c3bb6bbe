"""Answer "did my change help?" by running tasks in a simulated world and scoring the answers."""
