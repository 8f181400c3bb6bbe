"""The text protocol: the prompt that asks for it, and the parser that reads replies to it."""
