"""`tiermem catalog import`: from a shop's export to products."""
