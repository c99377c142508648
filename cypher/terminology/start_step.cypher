// Takes the terminology's lock, under which reviewers decide one after the other, and numbers the step.
// `touched` has the concept of each of the last 100 steps, by which a queue in memory keeps up.
MATCH (terminology:Terminology {name: $name})
SET terminology.steps = coalesce(terminology.steps, 0) + 1
SET terminology.touched = coalesce(terminology.touched, [])[-99..] + [$concept]
RETURN terminology.steps AS number
