"""From files on disk to a library that can be played: finding sets, and the whole pipeline."""
