"""History, reviews, stats, exports and the audit."""
