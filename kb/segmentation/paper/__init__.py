"""The four models of Okabe and Yvon (TALN 2022)."""
