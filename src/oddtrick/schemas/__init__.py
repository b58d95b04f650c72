"""The one definition of each dataset and result table. The writer, the checks and the dictionary read it."""
