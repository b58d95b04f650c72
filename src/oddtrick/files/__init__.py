"""Users' own files: deals in four formats, and score sheets."""
