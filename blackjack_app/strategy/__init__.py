"""The chart, the calculator, grades, the coach's words and rules."""
