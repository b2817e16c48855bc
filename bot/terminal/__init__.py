"""The commands of the `cageside` program."""
