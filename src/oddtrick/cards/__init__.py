"""The deck, dealing, hand features and deal files."""
