"""Ships in and out: stat blocks, ship files, paper and other programs."""
