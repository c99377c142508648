// Names the concept of the step under way, which an undoing knows only once it has the lock.
MATCH (terminology:Terminology {name: $name})
SET terminology.touched = terminology.touched[..-1] + [left(randomUUID(), 8) + $concept]
