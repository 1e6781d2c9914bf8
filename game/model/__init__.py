"""The values, refusals, spaces and tracks that a game is made of."""
