"""The dialogue: a pure state machine, and what is remembered of each tab."""
