"""FakeLLM, the simulated model: a few rules that read the prompt. There is no AI here."""
