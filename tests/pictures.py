"""Making picture files, and uploading them as portraits."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image


def file_of(picture, kind="PNG", **options):
    output = BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def picture_file(colour="red", size=(60, 40), kind="PNG"):
    return file_of(Image.new("RGB", size, colour), kind)


def upload_portrait(client, tab, content, name="ship.png"):
    """Returns the page that follows."""
    address = reverse("ship-portrait", args=[tab.ship])
    return client.post(address, {"picture": SimpleUploadedFile(name, content)}, follow=True)
