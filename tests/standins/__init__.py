"""Loopback servers that speak the wire protocols of remote services."""
