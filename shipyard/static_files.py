from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django matches this against paths as the system writes them, which on Windows is with backslashes.
_OUR_SCRIPTS = r"js[/\]*.js"
_MODULE_IMPORT = (r"""(?P<matched>from "(?P<url>\.\.?/[\w./-]+\.js)";)""", 'from "%(url)s";')


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Or our modules would import each other by their plain names, and a browser could mix two releases.
    # Django's own switch for this trips over comments in other packages' scripts.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, (_OUR_SCRIPTS, (_MODULE_IMPORT,)))
