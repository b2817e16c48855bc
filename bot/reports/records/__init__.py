"""/records: the record book."""
