"""Stored corpora: the candidate terms that were found in some documents."""
