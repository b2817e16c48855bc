"""A league's spreadsheets: `files` and `layouts` read one, `catalog` and `plan` make sense of it."""
