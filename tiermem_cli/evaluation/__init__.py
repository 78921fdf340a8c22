"""`tiermem eval`: plays a labelled file through a temporary Tiermem, and scores it.

`dataset` reads the file and tells its shape: conversations go to `recall`, and lives to `extraction`.
"""
