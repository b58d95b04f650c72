"""The whole game of Oh Hell, also called To Hell and Back."""
