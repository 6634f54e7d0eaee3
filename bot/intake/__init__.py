"""Sources' records into the store, with one identity for each club, match and player."""
