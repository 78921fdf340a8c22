"""What the services share: settings, gRPC, telemetry, PostgreSQL, jobs, and the model's client."""
