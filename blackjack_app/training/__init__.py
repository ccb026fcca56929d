"""The course, the drills, the daily hands, counting and the test-out."""
