"""A callable as a tool: describe it, check its arguments, approve it, call it, show its result."""
