"""The daemon on a desktop: the tray icon, the global key and the service."""
