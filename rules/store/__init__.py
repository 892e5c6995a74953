"""The rule tables and their editions, in the database."""
