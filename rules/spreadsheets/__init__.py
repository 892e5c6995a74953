"""Downloading and uploading a rule table as a spreadsheet."""
