"""The MCP server: a front door for agents, over the same functions as the command line."""
