"""A campaign's money: its purses, their ledgers, and the fields with which other features pay."""
