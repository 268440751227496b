import io
import zipfile
from pathlib import Path

import pypdf
import pytest
from PIL import Image, PngImagePlugin

from elsewhen.notebook import front_matter, pdf, pictures
from elsewhen.notebook.vault import decode_page, open_vault
from elsewhen.notebook.vault_export import FileNames, write_folder, write_zip
from elsewhen.refusal import Refusal
from tests.notebook.shelf import Shelf


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIC"])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(kind):
    image, exif, words = Image.new("RGB", (64, 32), "blue"), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("red", (0, 0, 32, 32))
    exif.update({0x0112: 6, 0x010F: "SecretCam"})
    words.add_text("Author", "SecretCam")
    if kind == "HEIC":
        content = Path(__file__).with_name("turned.heic").read_bytes()
    else:
        content = saved(image, kind, exif=exif, comment="SecretCam", xmp=b"SecretCam", pnginfo=words)
    picture = pictures.prepare(content + b"SecretCam", "photo")
    assert (picture.width, picture.height) == (32, 64)
    for copy in (picture.content, picture.small):
        assert b"SecretCam" not in copy
        assert Image.open(io.BytesIO(copy)).convert("RGB").getpixel((16, 8))[0] > 200


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "GIF"), ("LA", "PNG"), ("I;16", "PNG"), ("1", "PNG"), ("CMYK", "JPEG")]
)
def test_every_picture_gets_a_copy_for_phones(mode, kind):
    picture = pictures.prepare(saved(Image.new(mode, (2560, 100)), kind), "wide")
    assert (picture.media_type, Image.open(io.BytesIO(picture.small)).size) == (f"image/{kind.lower()}", (1280, 50))


def test_an_animation_keeps_its_frames():
    first, *rest = (Image.new("RGB", (8, 8), colour) for colour in ("red", "green", "blue"))
    picture = pictures.prepare(saved(first, "GIF", save_all=True, append_images=rest, comment="SecretCam"), "a.gif")
    assert Image.open(io.BytesIO(picture.content)).n_frames == 3
    assert b"SecretCam" not in picture.content


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: saved(Image.new("RGB", (9, 9)), "TIFF"), "not a JPEG"),
        (lambda: saved(Image.effect_noise((99, 99), 50), "PNG")[:500], "damaged"),
        (lambda: saved(Image.new("1", (8000, 8000)), "PNG"), "50 megapixels"),
        (lambda: bytes(26 * 2**20), "25 MB"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused_by_name(make, reason):
    with pytest.raises(Refusal, match=f"'map.png'.*{reason}"):
        pictures.prepare(make(), "map.png")


def test_a_vault_from_a_mac_or_windows_reads_like_a_clean_one(tmp_path):
    files = {
        "People/Zoe\u0308.md": "a",
        "Empty.md": "",
        "m.PNG": "",
        "song.mp3": "",
        ".obsidian/x.md": "",
        ".trash/y.md": "",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    mac = zipped({f"V/{name}": text for name, text in files.items()} | {"__MACOSX/V/._Empty.md": "", "V/.DS_Store": ""})
    windows = zipped({name.replace("/", "\\"): text for name, text in files.items()} | {"Thumbs.db": ""})
    for source in (tmp_path, mac, windows):
        with open_vault(source) as vault:
            found = {file.path: file.content() for file in vault.files}
            assert (found, vault.others) == ({"Empty.md": b"", "People/Zoë.md": b"a", "m.PNG": b""}, ["song.mp3"])


def test_a_name_in_utf8_is_read_though_the_zip_does_not_say_so():
    with open_vault(io.BytesIO(zipped({"ZoXX.md": ""}).getvalue().replace(b"XX", "ë".encode()))) as vault:
        assert [file.path for file in vault.files] == ["Zoë.md"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_reads_the_same_in_any_usual_encoding(encoding):
    assert decode_page("# Zoë\r\n“Hi”\r\n".encode(encoding))[0] == "# Zoë\n“Hi”\n"


@pytest.mark.parametrize("name", ["../a.md", "/etc/a.md", "C:\\a.md", "a\\..\\..\\b.png"])
def test_a_zip_that_names_a_path_outside_itself_is_refused(name):
    with pytest.raises(Refusal, match=r"'v.zip' names a path outside itself"), open_vault(zipped({name: ""}), "v.zip"):
        pass


def test_a_zip_is_refused_by_the_sizes_that_it_declares():
    content = zipped({"big.md": "x" * 77}).getvalue().replace((77).to_bytes(4, "little"), (2**30).to_bytes(4, "little"))
    with pytest.raises(Refusal, match=r"over 500 MB.*big\.md"), open_vault(io.BytesIO(content)):
        pass


def test_a_file_larger_than_it_declares_is_not_unpacked():
    content = (
        zipped({"a.md": "x" * 99_999}).getvalue().replace((99_999).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    )
    with open_vault(io.BytesIO(content)) as vault, pytest.raises(Refusal, match="damaged"):
        vault.files[0].content()


def test_shortcuts_are_followed_neither_in_nor_out(tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "private.md").write_text("mine")
    (tmp_path / "vault/a.md").symlink_to(tmp_path / "private.md")
    with open_vault(tmp_path / "vault") as vault, pytest.raises(Refusal, match="shortcut"):
        vault.files[0].content()
    with pytest.raises(Refusal, match="shortcut"):
        write_folder(tmp_path / "vault", [("a.md", b"theirs")])
    assert (tmp_path / "private.md").read_text() == "mine"


def test_exported_names_suit_windows_and_differ_by_more_than_case():
    names = FileNames()
    asked = [("..", "a:b?"), ("aux", "CON"), ("", "Agnes"), ("", "AGNES"), ("end.", "../x"), ("", "é" * 300)]
    assert [names.claim(folder, title, ".md") for folder, title in asked] == [
        "__/a_b_.md",
        "_aux/_CON.md",
        "Agnes.md",
        "AGNES (2).md",
        "end_/_._x.md",
        "é" * 120 + ".md",
    ]


def test_an_exported_zip_keeps_its_only_folder_when_it_comes_back():
    write_zip(file := io.BytesIO(), [("People/A.md", b"a")])
    with open_vault(file) as vault:
        assert [each.path for each in vault.files] == ["People/A.md"]


PAGE = (
    '# Top\n#panic("x") $a$ @b <c> **bold**[^1] ==hi== `dice: d6`\n\n- [x] a\n\n3. b\n\n|h|\n|-|\n|cell|\n\n'
    "> [!secret] s\n> t\n\n![[m.png]]\n\n```\ncode\n```\n\n---\n" + "> - " * 14 + "deep\n\n[^1]: foot"
)


def words_of(content):
    return "".join("".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(content)).pages).lower()


PICTURES = {"m.png": saved(Image.new("RGB", (60, 30)), "WEBP")}


@pytest.mark.parametrize("style", front_matter.HANDOUT_STYLES)
def test_a_handout_prints_its_text_as_text(style):
    content = pdf.handout("#title()", Shelf({"A": PAGE}, pictures=["m.png"]).resolved("A"), style, PICTURES)
    assert all(words in words_of(content) for words in ("#title()", '#panic("x")$a$@b<c>', "cell", "deep", "foot"))
    assert sum(len(page.images) for page in pypdf.PdfReader(io.BytesIO(content)).pages) == 1


def test_a_book_lists_its_chapters_and_then_prints_them():
    shelf = Shelf({"A": "alpha", "B": ""})
    chapters = [("People", "Agnes", shelf.resolved("A")), ("People", "Bert", shelf.resolved("B"))]
    words = words_of(pdf.book("Canals", "A chronicle", chapters, PICTURES))
    assert (words.count("agnes"), words.count("people"), words.count("alpha")) == (2, 2, 1)
