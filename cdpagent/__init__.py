"""Hold a key, speak, and your own Chrome does it."""
