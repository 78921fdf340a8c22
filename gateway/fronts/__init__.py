"""The ways in: gRPC, REST, the OpenAI routes, MCP and the console. Each hands its calls to the dispatcher."""
