"""Files that ship in the wheel: the chart theme, style descriptions and name aliases."""
