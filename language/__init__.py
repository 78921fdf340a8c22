"""All that reads human text. It is pure but for loading its own data and weights, and imports no service."""
