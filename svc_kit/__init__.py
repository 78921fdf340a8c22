"""What the services share: settings, gRPC, telemetry, PostgreSQL, jobs, the model's client, and text rules."""
