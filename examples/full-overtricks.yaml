# An overtrick is worth as much as a trick that was bid.
auction:
  baseline: modified
  schemes:
    full overtricks:
      extends: modified
      made:
        declarer:
          overtricks: overtricks * trick_value * multiplier
