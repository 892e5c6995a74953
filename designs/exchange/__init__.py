"""Import and export: stat blocks, ship files, printed sheets and other programs' formats."""
