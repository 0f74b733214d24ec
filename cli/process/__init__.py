"""What a command needs of its process: clean stops, sound streams, progress bars and error messages."""
