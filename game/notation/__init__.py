"""Positions and moves as users write them: QFENs, boards by colour, board arrays and lists of moves."""
