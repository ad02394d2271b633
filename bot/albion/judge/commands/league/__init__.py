"""The commands of leagues: those of anybody, and those of a director."""
