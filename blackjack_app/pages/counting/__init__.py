"""Card counting: the systems, the track through the drills, and the ranked index plays."""
