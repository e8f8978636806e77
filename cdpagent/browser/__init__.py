"""The browser and its tabs, frames and dialogs."""
