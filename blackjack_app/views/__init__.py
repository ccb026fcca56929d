"""Views parse the request, call a service or a selector, and render."""
