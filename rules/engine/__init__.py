"""What the rule systems share: tables, the ship file, the sheet. Pure, with no Django."""
