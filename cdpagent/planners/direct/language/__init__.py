"""From an utterance to commands. Nothing here looks at a page."""
