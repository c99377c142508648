"""How a term is formed: the classifier of Lerner and Yvon, and their analyses of predictions."""
