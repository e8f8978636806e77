"""The DevTools Protocol: one connection, its sessions, and finding the endpoint."""
