"""Routines: keeping what was done by its meaning, and doing it again with no model."""
