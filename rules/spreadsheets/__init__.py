"""A rule table as a spreadsheet, out and in."""
