// Takes the terminology's lock, under which reviewers decide one after the other, and numbers the step.
// `touched` has a random mark of 8 characters for each of the last 100 steps, followed by its concept if it had just
// one. A queue that is kept outside the database catches up by it.
MATCH (terminology:Terminology {name: $name})
SET terminology.steps = coalesce(terminology.steps, 0) + 1
SET terminology.touched = coalesce(terminology.touched, [])[-99..] + [left(randomUUID(), 8) + $concept]
RETURN terminology.steps AS number
