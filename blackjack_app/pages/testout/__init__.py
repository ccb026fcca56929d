"""The counting test-out."""
