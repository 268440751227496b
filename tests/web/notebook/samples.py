"""Files and pages for the notebook's tests."""

import io
import zipfile

from PIL import Image

SCENE = """Fog lies on the water. Ask [[Agnes]], or [[The harbour master]].

> [!secret] The bait
> The lit window is a trap.

%% She is lying. %%

The wait is `dice: 2d6` minutes.

> [!table] Weather
> - Sleet
"""


def png(colour="teal", size=(60, 40)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return file.getvalue()


def as_upload(name, content):
    """For Playwright's `set_input_files`."""
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}
