"""The settings and history pages. Their routes are internal."""
