"""Models: the OpenAI-compatible client, a simulated model, and the adapter that calls either."""
