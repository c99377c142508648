"""Finding the words of a corpus that are used alike."""
