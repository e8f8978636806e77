"""What is kept on disk and in the keyring: settings, the profile, secrets and the history."""
