"""What a league tells its people: its notices, and its standings."""
