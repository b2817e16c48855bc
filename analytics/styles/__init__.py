"""Ten fighting styles, found by clustering. docs/styles.md explains the method."""
