"""Users' documents, from files and folders to plain text."""
