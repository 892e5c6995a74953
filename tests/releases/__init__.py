"""What each release stored. Every later one must open it, so never change a release's folder."""
