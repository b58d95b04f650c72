"""Each Snakemake rule has one function, which reads, calls the analysis and writes."""
