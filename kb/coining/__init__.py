"""Coining terms that no dictionary has, after Lerner and Yvon (TALN 2024)."""
