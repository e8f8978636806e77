"""Reading sites that the user is not looking at, through Firecrawl or background tabs."""
