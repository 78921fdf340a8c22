"""`tiermem doctor`: one small real call to each store and model, and the cure for each fault."""
