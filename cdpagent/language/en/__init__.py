"""Every English word that the product reacts to or says."""
