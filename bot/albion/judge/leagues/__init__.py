"""Leagues and tournaments: their people, the seating of each round, and the standings."""
