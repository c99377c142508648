"""The extractor of Hanoka's 2015 thesis: a CRF that sees only punctuation and binned statistics."""
