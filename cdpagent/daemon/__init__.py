"""The long-running process: its wiring and its control API."""
