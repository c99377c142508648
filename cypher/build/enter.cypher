// Opens each transaction of a build: locks the marker, counts the transaction, and says whose turn it is.
MATCH (marker:Yamtg)
SET marker.format = marker.format
SET marker.sealed = marker.sealed + 1, marker.turn = coalesce($new_turn, marker.turn)
RETURN marker.turn AS turn
