"""Image databases as people really keep them."""

import io
import os
import struct
import unicodedata
import zlib

import numpy as np
import PIL.Image
import pytest
from support import face, outcomes, png

from stand import StandError
from stand.data.databases.database import read_databases
from stand.data.images.decoding import decode


def subjects(entries):
    return {entry.image: entry.subject for entry in entries}


def saved(picture, form, **options):
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def read_tests(folder):
    databases = read_databases(folder / "reference_db", folder / "test_db")
    return [(photo.name, photo.subject, photo.groups) for photo in databases.tests]


def test_the_top_folder_is_the_subject_and_a_flat_reference_is_its_stem(folder):
    folder.plugin()
    folder.level("reference_db/ann/2019/summer/a.png", 10)
    folder.level("reference_db/J. Smith.png", 100)
    folder.level("test_db/ann/bob/1.png", 11)
    folder.level("test_db/J. Smith/1.png", 101)
    folder.run()
    result = folder.result()
    assert sorted(subjects(result.references).values()) == ["J. Smith", "ann"]
    assert outcomes(result) == {"J. Smith/1.png": "success", "ann/bob/1.png": "success"}


def test_flat_test_files_need_labels_or_a_pattern(folder):
    folder.plugin()
    for name, level in (("alice", 10), ("bob_jr", 100)):
        folder.level(f"reference_db/{name}.png", level)
        folder.level(f"test_db/{name}_003.png", level + 1)
    message = folder.refusal("run")
    assert "labels.csv" in message and "subject_pattern" in message

    expected = {"alice_003.png": "alice", "bob_jr_003.png": "bob_jr"}
    settings = folder.write("stand.toml", r"subject_pattern = '(.+)_\d+'")
    folder.run()
    assert subjects(folder.result().tests) == expected

    settings.unlink()
    folder.write("test_db/labels.csv", "image,subject\nalice_003.png,alice\nbob_jr_003.png,bob_jr")
    folder.run()
    assert subjects(folder.result().tests) == expected


@pytest.mark.parametrize(
    "table",
    [
        "image,subject,site\nday/1.png,ann,north\nday/2.png,007,south\n",
        "\ufeffimage;subject;site\r\nday/1.png;ann;north\r\nday/2.png;007;south\r\n",
        "Gate photos, May\n\nIMAGE,Subject,Site\n\nday\\1.png,ann,north\n,,\nday\\2.png,007,south",
        'Site\tFile name\tPerson\nnorth\t"DAY/1.PNG"\t ann \nsouth\ttest_db/day/2.png\t007\n',
        ",image,subject,site\n0,./day/1.png,ann,north\n1,./day/2.png,007,south\n",
    ],
)
def test_labels_from_a_spreadsheet_read_like_clean_ones(folder, table):
    folder.levels("reference_db", ann=[10])
    folder.levels("test_db", day=[1, 2])
    folder.write("test_db/labels.csv", table.encode())
    assert read_tests(folder) == [
        ("day/1.png", "ann", (("site", "north"),)),
        ("day/2.png", "007", (("site", "south"),)),
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"1.png,ann,gate\n", "Its columns are: 1.png, ann, gate"),
        (b"image,subject\n1.png,ann\n3.png,bob\n", 'line 3: there is no image "3.png"'),
        (b"image,subject\n1.png,ann\n1.png,bob\n", "line 3: 1.png is listed twice"),
        (b"image,subject\n1.png,\n", "line 2: 1.png has no subject"),
        (b"image,subject\n1.png,Smith, Ann\n", "line 2: a cell has no column name"),
        ("image,subject\n1.png,ann\n".encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_ambiguous_labels_are_refused_with_the_line_and_cause(folder, table, cause):
    folder.levels("reference_db", ann=[10])
    folder.level("test_db/1.png", 11)
    folder.write("test_db/labels.csv", table)
    with pytest.raises(StandError, match=cause):
        read_tests(folder)


def test_subjects_are_text(folder):
    folder.plugin()
    folder.levels("reference_db", **{"007": [10], "bob": [100]})
    folder.levels("test_db", **{"007": [13], "7": [11], "bob": [101]})
    folder.run("--far-max", "50%")
    assert outcomes(folder.result())["7/11.png"] == "false-accept"


def test_one_subject_may_be_spelled_differently_in_the_two_databases(folder):
    composed, decomposed = (unicodedata.normalize(form, "José") for form in ("NFC", "NFD"))
    folder.plugin()
    folder.levels("reference_db", **{"Alice": [10], composed: [100]})
    folder.levels("test_db", **{"alice": [11], decomposed: [101]})
    assert '"alice" as "Alice"' in folder.run().stderr
    point = folder.result().operating_point()
    assert (point.genuine_trials, point.false_rejects) == (2, 0)


def test_two_spellings_inside_one_database_are_refused(folder):
    folder.people()
    folder.write("test_db/labels.csv", "image,subject\nann/11.png,Ann\n")
    assert 'the subjects "Ann" and "ann"' in folder.refusal("run")


def test_odd_names_stay_text_everywhere(folder):
    folder.plugin()
    names = ["Иванов", "a b & c", "[bold]x"]
    if os.name == "posix":
        names += ["<i>", "esc\x1b[31m"]
    for place, name in enumerate(names):
        folder.level(f"reference_db/{name}/1.JPG", 50 * place)
        folder.level(f"test_db/{name}/2.JPG", 50 * place + 1)
        folder.write(f"test_db/{name}/empty.jpg", b"")
    done = folder.run()
    shown = {name.replace("\x1b", "\\x1b") for name in names}
    assert set(subjects(folder.result().tests).values()) == shown
    assert {f"{name}/2.JPG" for name in shown} <= {line.get("image") for line in folder.log()}
    assert all(name in done.stderr for name in shown) and "\x1b" not in done.stderr
    page = (folder / "results/report.html").read_text(encoding="utf-8")
    assert "a b &amp; c" in page and "<i>/empty" not in page


def test_a_name_that_is_not_utf8_is_read_and_spelled_out(folder):
    folder.people()
    try:
        folder.level(os.fsdecode(b"test_db/ann/caf\xe9.png"), 90)
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    assert "no text in this system's encoding" in folder.run().stderr
    assert outcomes(folder.result())["ann/caf\\xe9.png"] == "false-reject"
    assert "ann/caf\\xe9.png" in {line.get("image") for line in folder.log()}
    assert 'alt="ann/caf\\xe9.png"' in (folder / "results/report.html").read_text(encoding="utf-8")


def test_system_files_are_passed_over_in_silence(folder):
    folder.people()
    for name in (".DS_Store", "ann/._1.jpg", "ann/Thumbs.db", "README", "ann/notes.txt"):
        folder.write(f"test_db/{name}", b"\x00\x05\x16\x07 not a picture")
    folder.level("test_db/__MACOSX/ann/1.png", 12)
    assert "Left out" not in folder.run().stderr
    assert len(folder.result().tests) == 6


def test_formats_are_read_by_content(folder):
    grey = PIL.Image.fromarray(face()[..., 0])
    deep = PIL.Image.fromarray(face()[..., 0].astype(np.uint16) * 257)
    files = {
        "a.jpg": saved(grey, "JPEG", quality=98),
        "b.png": saved(grey.convert("RGB"), "PNG"),
        "c.bmp": saved(grey, "BMP"),
        "d.pgm": saved(grey, "PPM"),
        "e.tif": saved(grey, "TIFF"),
        "f.webp": saved(grey, "WEBP", lossless=True),
        "g.gif": saved(grey, "GIF"),
        "deep.png": saved(deep, "PNG"),
        "deep.tiff": saved(deep, "TIFF"),
        "alpha.png": saved(grey.convert("RGBA"), "PNG"),
        "cmyk.jpg": saved(grey.convert("CMYK"), "JPEG", quality=98),
        "really-png.jpg": saved(grey, "PNG"),
        "no-extension": saved(grey, "JPEG", quality=98),
    }
    for name, content in files.items():
        assert np.abs(decode(content).astype(int) - face()).mean() < 2, name
        folder.write(f"test_db/s1/{name}", content)
    folder.faces(people=2, enrolled=2, shots=2).run(only=["pixels"])
    left_out = {entry.image: entry.outcome for entry in folder.result("pixels").left_out}
    assert left_out == {f"s1/{name}": "copy" for name in files}


def test_transparent_pixels_become_white():
    clear = PIL.Image.new("RGBA", (4, 4), (0, 0, 0, 0))
    assert (decode(saved(clear, "PNG")) == 255).all()


def test_a_phone_portrait_arrives_upright(folder):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    sideways = PIL.Image.fromarray(face()).rotate(90, expand=True)
    folder.people()
    folder.write("test_db/ann/portrait.jpg", saved(sideways, "JPEG", exif=exif, quality=98))
    folder.plugin(build="if len(image) > 8: np.save('seen.npy', image)")
    folder.run()
    assert np.abs(np.load(folder / "seen.npy").astype(int) - face()).mean() < 2


def test_unreadable_files_are_named_counted_and_left_out_for_all(folder):
    folder.people().plugin("other")
    whole = saved(PIL.Image.fromarray(face()), "JPEG")
    folder.write("test_db/ann/empty.jpg", b"")
    folder.write("test_db/ann/cut.jpg", whole[: len(whole) // 2])
    folder.write("test_db/ann/cut.png", png(face())[:3000])
    folder.write("reference_db/ann/phone.heic", b"\0\0\0\x18ftypheic" + bytes(40))
    notices = folder.run(only=["levels", "other"]).stderr
    for name, cause in (
        ("empty.jpg", "empty"),
        ("cut.jpg", "cut short"),
        ("phone.heic", "cut short"),
    ):
        (line,) = [line for line in notices.splitlines() if name in line]
        assert cause in line.partition(": ")[2]
    for result in (folder.result(), folder.result("other")):
        assert {(f.role, f.kind, f.count) for f in result.failures} == {
            ("test", "unreadable", 3),
            ("reference", "unreadable", 1),
        }
        point = result.operating_point()
        assert (len(result.left_out), point.genuine_trials, point.frr) == (4, 5, 0)


def test_a_pixel_bomb_is_refused_by_the_stated_limit(folder):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 16000, 16000, 1, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(2001 * 16000), 9))
    folder.people()
    folder.write(
        "test_db/ann/bomb.png", b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
    )
    assert "more than 120,000,000 pixels" in folder.run().stderr
    assert [entry.image for entry in folder.result().left_out] == ["ann/bomb.png"]


def test_repeated_pictures_get_a_warning_that_names_the_files(folder):
    folder.people()
    folder.write("test_db/ann/copy.bmp", saved(PIL.Image.new("L", (8, 8), 10), "BMP"))
    folder.level("test_db/cy/also-bob.png", 102)
    lines = folder.run(code=1).stderr.splitlines()
    assert any("10.png" in s and "copy.bmp" in s and "Left out 1 copy" in s for s in lines)
    assert any("102.png" in s and "also-bob.png" in s and "different subjects" in s for s in lines)
    assert len(folder.result().warnings) == len(folder.result().left_out) == 1


def test_databases_that_can_give_no_answer_are_refused(folder):
    folder.plugin()
    assert "stand run photos" in folder.refusal("run")
    folder.write("reference_db/README.md", "Photos go here.")
    assert "stand run photos" in folder.refusal("run")
    folder.levels("reference_db", ann=[10], bob=[100])
    folder.levels("test_db", cy=[200])
    assert "no subject in common" in folder.refusal("run")
    folder.levels("reference_db", cy=[201])
    assert "need strangers" in folder.refusal("run", "--rates", "open-set")
    assert not (folder / "results").exists()
