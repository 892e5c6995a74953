"""The parts of an account that touch ships and campaigns: signing up by invite, the download, and deletion."""
