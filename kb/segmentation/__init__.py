"""Cutting sentences into words and morphemes, with no dictionary or a small one."""
