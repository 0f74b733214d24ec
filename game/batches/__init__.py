"""Many positions at once, from lists, arrays and data frames."""
