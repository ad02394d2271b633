"""Maps as pixels: the whole picture, and close-ups cut from it."""
