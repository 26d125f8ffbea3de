"""Actions on a table's result: entering, reporting, disputing and ruling."""
