// Leaves the marker with nothing but a format that no other command accepts.
MERGE (marker:Yamtg)
SET marker = {format: $format}
