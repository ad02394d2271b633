"""The mail that opens a game or reports a phase, and asks for the next orders."""
