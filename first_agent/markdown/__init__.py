"""Read an answer's Markdown, for the terminal and the pages to draw.

Drawing changes how an answer looks, and never what it says. So a mark is dropped only where it
plainly is one, and in any doubt it stays as text.
"""
