"""A translator's work: catalogs, the phrases of a new language, and both as a spreadsheet."""
