"""The commands that run Tiermem or look after its data folder."""
