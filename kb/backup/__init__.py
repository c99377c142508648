"""A whole knowledge base as one file, and back."""
