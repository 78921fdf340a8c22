"""What the commands print: tables, JSON, progress and reports of a turn."""
