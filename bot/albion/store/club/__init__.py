"""Queries for what spans games: people, and leagues."""
