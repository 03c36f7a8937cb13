"""Tree to model: names, types, timing and lints. A mistake costs its own line and no more."""
