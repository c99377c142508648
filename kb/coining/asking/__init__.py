"""Asking a language model, and ranking its answers together with ours."""
