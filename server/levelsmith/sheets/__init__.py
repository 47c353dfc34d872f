"""CSV files and workbooks as sheets, which look the same from there on."""
