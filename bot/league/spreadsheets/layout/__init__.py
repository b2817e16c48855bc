"""Works out how a sheet is laid out, and reads none of its picks.

`tables` cuts a tab into tables, `columns` judges each column by itself, `arrangement` decides from those
what the table's `Layout` is, and `rows` tells what kind of row stands under it.
"""
