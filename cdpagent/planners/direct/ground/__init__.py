"""What each reading comes to on a page, with the evidence for every word. Pure."""
