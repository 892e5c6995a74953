from tests.designs.access.routes import SHIPS, guarded, open_to_all, url
from tests.gaming_group import stored_design


def portraits(scene):
    for kind, rights in SHIPS.items():
        design = stored_design(scene.tabs[kind])
        for method in ("GET", "POST"):
            yield guarded(method, url("ship-portrait", design.pk), 200, may=rights.edits, sees=rights.reads)
        yield guarded("POST", url("ship-portrait-remove", design.pk), 302, may=rights.edits, sees=rights.reads)
        if design.portrait_digest:
            for address in (design.portrait_card_url, design.portrait_sheet_url):
                yield guarded("GET", address, 200, may=rights.reads, sees=rights.reads)
    shared = stored_design(scene.tabs["shared"])
    yield open_to_all("GET", shared.linked_portrait_url, 200)
    yield open_to_all("GET", url("linked-portrait", "0" * 32, shared.portrait_digest), 404)


GROUPS = (portraits,)
