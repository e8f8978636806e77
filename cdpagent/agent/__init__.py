"""Tasks: the loop, the executor and the safety policy."""
