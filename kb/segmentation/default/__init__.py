"""The default method: morphemes in classes, a vote of chains, and word boundaries read from the classes."""
