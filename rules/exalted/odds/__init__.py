"""The odds of one Exalted ship against another."""
