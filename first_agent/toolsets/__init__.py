"""Ready-made tools, and tools from a file or an MCP server. None is loaded until it is named."""
