from whitenoise.storage import CompressedManifestStaticFilesStorage


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Or a module would import the others by their plain names, and a browser could mix two releases.
    support_js_module_import_aggregation = True
