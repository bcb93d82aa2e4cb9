"""What is fitted: the points, their terms, and the objective."""
