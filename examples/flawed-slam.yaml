# The slam bonus of the authors' earlier rules: paid for the tricks taken, whatever was bid.
auction:
  baseline: modified
  schemes:
    flawed slam:
      extends: modified
      made:
        declarer:
          slam: (100 if tricks == 13 else 50 if tricks == 12 else 0) * multiplier
