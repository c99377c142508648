// Makes the next version the current one. The first write takes the lock under which the old values are read.
MERGE (terminology:Terminology {name: $name})
SET terminology.name = $name
WITH terminology, coalesce(terminology.version, 0) AS version, terminology.unfinished AS token
SET terminology += $properties, terminology.version = version + 1,
    terminology.stamp = randomUUID(), terminology.touched = [left(randomUUID(), 8)]
RETURN version, token
