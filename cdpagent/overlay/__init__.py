"""What cdpagent puts into the user's pages: the talk key and the bubble."""
