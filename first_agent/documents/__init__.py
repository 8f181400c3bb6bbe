"""A file or a page as lines of text, and a long one in parts."""
