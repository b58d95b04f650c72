"""Oh Hell, also called To Hell and Back: its rules, and players who see only their own cards."""
