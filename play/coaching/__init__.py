"""Reviews, remarks, puzzles and the card."""
