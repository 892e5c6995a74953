"""The site: settings, URLs, command line and accounts."""
