MATCH ()-[link]->() WITH link LIMIT $most
DELETE link
RETURN count(*) AS deleted
