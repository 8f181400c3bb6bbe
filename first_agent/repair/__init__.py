"""Read the replies that break the protocol. Start with reader.py; a beginner need not."""
