"""What the services share: settings, serving, channels, logs, the job loop, the model client, and text rules."""
