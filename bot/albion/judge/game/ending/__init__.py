"""How a game comes to its end, and what follows it."""
