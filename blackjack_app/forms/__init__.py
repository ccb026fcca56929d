"""Forms parse a request. The rules that they apply are the domain's."""
