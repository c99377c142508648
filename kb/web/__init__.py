"""The web page and its JSON API: a shell over the Python API, as the command line is."""
