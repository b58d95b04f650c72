"""Sweeps and searches in words and figures. The words serve the terminal too."""
