"""What cards mean: typed, immutable, and in no human language. Back ends read nothing else."""
