"""This package reads CSV files and workbooks into sheets, which look the same from there on."""
