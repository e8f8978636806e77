"""`cdpagent mcp`: the browser as tools for a client of the Model Context Protocol."""
