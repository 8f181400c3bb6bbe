"""Watch the agent work, with a simulated model and tools. The same as `first-agent demo`."""

from _start import run

run("demo")
