"""Who holds each seat, and what happens when that changes."""
