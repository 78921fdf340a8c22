"""What every part shares: the database, the one way to write, the change log and the audit list."""
