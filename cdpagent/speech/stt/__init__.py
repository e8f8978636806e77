"""Speech to text: one protocol, one file a provider."""
