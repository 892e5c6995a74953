"""A ship as form fields: their types, their layout for each system, and parsing them back into a ship."""
