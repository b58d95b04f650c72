"""What the Snakefile and `oddtrick run` need: the plan of a run, its jobs, and its folder."""
