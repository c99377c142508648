RETURN COUNT { () } + COUNT { ()-->() } AS size
