from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
# Windows refuses these as file names.
_WINDOWS_DEVICE_NAMES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{number}" for port in ("com", "lpt") for number in range(10)),
}


def file_stem(name: str, otherwise: str = "ship") -> str:
    """A safe file name, without its extension."""
    stem = slugify(name, allow_unicode=True)[:60].strip("-")
    if stem in _WINDOWS_DEVICE_NAMES:
        return f"{stem}-{otherwise}"
    return stem or otherwise


def download_response(content: bytes | str, stem: str, extension: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.{extension}")}
    return HttpResponse(content, content_type=_CONTENT_TYPES[extension], headers=headers)
