"""The checker behind scripts/check_exercises.py."""
