"""History in the user's own CSV files."""
