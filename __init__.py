"""The complete solution of the board game Quantik."""
