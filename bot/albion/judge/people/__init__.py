"""What the judge knows of people across games. It is handed games, and imports none."""
