MATCH (marker:Yamtg)
RETURN id(marker) AS id
