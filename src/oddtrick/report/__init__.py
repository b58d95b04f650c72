"""Figures, tables and sentences made from result tables."""
