MATCH (source:Source) WHERE source.fingerprint IS NOT NULL
RETURN collect(properties(source)) AS sources
