"""Optional parts. Each attaches to an Agent from outside, and is imported only when used."""
