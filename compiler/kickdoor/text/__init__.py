"""Model and events to words. Python picks the phrase; a phrasebook says it in a language."""
