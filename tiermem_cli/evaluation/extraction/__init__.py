"""What is learned from lives: one person's sessions, with the facts that must and must not hold at their end.

`lives` reads a line, `trial` plays it through a gateway, `scoring` sets the result beside the labels, and `report`
words it.
"""
