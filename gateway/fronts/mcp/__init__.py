"""The MCP front. `tools` loads the MCP package, which takes a second, so it is imported at first use."""
