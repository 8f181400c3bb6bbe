"""The search service, which the travel tools and the web tools share, and a simulated one."""
