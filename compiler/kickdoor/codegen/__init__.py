"""Model to Python. Users' text reaches the code only as literals, and ids only mangled."""
