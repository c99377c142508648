"""Reading and writing verb-frame lexicons, a module a format."""
