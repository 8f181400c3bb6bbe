"""Ask the model that .env names. The same as `first-agent run`."""

from _start import run

run("run")
