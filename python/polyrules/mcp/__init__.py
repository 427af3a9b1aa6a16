"""A Model Context Protocol server for language agents. docs/mcp.md describes it."""
