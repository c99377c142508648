// Whether the database holds nothing but the marker.
RETURN COUNT { () } = 1 AND COUNT { ()-->() } = 0 AS only_marker
