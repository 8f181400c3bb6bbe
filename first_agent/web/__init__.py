"""The page of `first-agent web`: a chat in which each step can be opened, and stepped into."""
