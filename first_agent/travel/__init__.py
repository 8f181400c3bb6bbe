"""All that knows of weather and sights: the tools, a simulated world, examples and tasks."""
