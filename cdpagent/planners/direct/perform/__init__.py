"""One small performer for each kind of intent. Each returns what to tell the user."""
