OPTIONAL MATCH (marker:Yamtg)
RETURN marker.sealed AS sealed
