"""The record of past tasks that `cdpagent history` and the history page show."""
