"""Text to speech: one protocol, one file a provider."""
