"""The CSV mirror of ufcstats.com: past bouts and their rounds."""
