"""Finding the terms of a corpus."""
