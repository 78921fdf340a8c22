"""gRPC between the services: the server, channels, deadlines, and how they trust each other."""
