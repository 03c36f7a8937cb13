"""From a spreadsheet to a set."""
