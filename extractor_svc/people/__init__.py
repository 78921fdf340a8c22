"""Finds who is what to the user, and what happened when. It needs no parser, and runs beside either extractor."""
