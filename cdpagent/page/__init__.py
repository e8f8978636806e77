"""Seeing a page and acting on it."""
