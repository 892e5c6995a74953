"""xlsx files written part by part, for what openpyxl never writes."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def _relationships(**targets):
    links = (f'<Relationship Id="{kind}" Type="{_KINDS}/{kind}" Target="{path}"/>' for kind, path in targets.items())
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(links)}</Relationships>'


def raw_workbook(rows="", strings="", styles="", prolog="", tabs=1):
    """Each argument is XML. Every tab shows the same sheet."""
    sheets = "".join(f'<sheet name="s{tab}" sheetId="{tab + 1}" r:id="worksheet"/>' for tab in range(tabs))
    parts = {
        "[Content_Types].xml": (
            '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
            f'<Override PartName="/xl/strings.xml" ContentType="{_TYPE}.sharedStrings+xml"/></Types>'
        ),
        "_rels/.rels": _relationships(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_KINDS}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationships(
            worksheet="sheet.xml", sharedStrings="strings.xml", styles="styles.xml"
        ),
        "xl/sheet.xml": f"{prolog}<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>",
        "xl/strings.xml": f"<sst {_MAIN}>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet {_MAIN}>{styles}</styleSheet>",
    }
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    return out.getvalue()
