"""Ferret's method: an initial thesaurus, one of compounds, training pairs from both, and an SVM that reranks."""
