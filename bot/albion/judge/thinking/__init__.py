"""The computer's thinking, which holds no game's lock and has a process of its own."""
