"""Language models: one protocol, and one file a provider."""
