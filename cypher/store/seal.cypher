MATCH (marker:Yamtg)
SET marker.sealed = $sealed
