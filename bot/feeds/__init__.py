"""One adapter for each outside source, and name matching."""
