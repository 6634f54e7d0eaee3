"""The tables of the two AFL texts, worked out afresh from any history."""
