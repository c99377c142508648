MATCH (marker:Yamtg)
SET marker += $marker
