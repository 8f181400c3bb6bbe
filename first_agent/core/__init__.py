"""What every other folder stands on: signatures, calls, the history, text, files and network."""
