"""Reading the public files: the six of the ufcstats.com mirror, and the one of past closing lines."""
