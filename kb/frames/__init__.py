"""Checking and extending a verb-frame lexicon against a parsed corpus (Falk, Francopoulo and Gardent, 2007)."""
