"""The commands that read users' files, and the readers and writers that they share."""
