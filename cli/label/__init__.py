"""quantik label: readers that turn each format into rows, and writers that take those rows."""
