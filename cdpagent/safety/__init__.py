"""What needs a yes, which sites are open, and where secrets may go."""
