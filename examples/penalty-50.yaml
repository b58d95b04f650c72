# Each defender gets 50 for an undertrick, not 25.
auction:
  baseline: modified
  schemes:
    penalty 50:
      extends: modified
      parameters: {penalty: 50}
