"""The computer player, and the solver of two-player games."""
