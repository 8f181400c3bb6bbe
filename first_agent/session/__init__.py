"""One append-only log for each conversation. Resume, replay and the HTML view all read it."""
