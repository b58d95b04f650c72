# The one tool that pip cannot install. oddtrick fetches this version itself when PATH has none new enough;
# `snakemake --sdm conda` does the same through conda. Steps always run in the Python that runs Snakemake.
channels:
  - conda-forge
dependencies:
  - quarto=1.9.38
