"""The text check: claims are read out of a printed text, and compared with those of the model."""
