"""Images of every depth and orientation, whole and damaged."""

import io
import struct
import sys
import zlib

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
import pillow_heif
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageCms
from support import face

from stand.common.errors import Unreadable
from stand.data.images.decoding import decode, shape

GREY = face()[..., 0]
COLOUR = np.dstack([GREY, GREY[::-1], GREY // 2])


def saved(pixels, form, **options):
    pillow_heif.register_heif_opener()
    picture = PIL.Image.fromarray(pixels[..., ::-1] if pixels.ndim == 3 else pixels)
    picture.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


@given(st.integers(255, 65535), st.booleans())
def test_a_pgm_is_scaled_by_its_maxval(maxval, as_text):
    levels = np.arange(256).reshape(16, 16)
    values = np.rint(levels * maxval / 255).astype(">u2" if maxval > 255 else "u1")
    body = " ".join(map(str, values.ravel())).encode() if as_text else values.tobytes()
    assert (decode(b"P%d 16 16 %d\n" % (2 if as_text else 5, maxval) + body).T == levels.T).all()


@pytest.mark.parametrize("pixels", [GREY, COLOUR], ids=["grey", "colour"])
def test_only_the_transparent_value_of_a_16_bit_png_becomes_white(pixels):
    deep = pixels.astype(np.uint16) * 257
    deep[0, 0], deep[0, 1] = 1000, 1001
    body = b"tRNS" + struct.pack(">H", 1000) * (3 if pixels.ndim == 3 else 1)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    plain = cv2.imencode(".png", deep)[1].tobytes()
    expected = np.broadcast_to(np.atleast_3d(pixels), COLOUR.shape).copy()
    expected[0, 0], expected[0, 1] = 255, 4
    assert (decode(plain[:33] + chunk + plain[33:]) == expected).all()


def test_tiffs_of_any_compression_and_depth_give_the_same_pixels():
    for compression in ("zstd", "lzma", "tiff_lzw", "tiff_adobe_deflate"):
        assert (decode(saved(COLOUR, "TIFF", compression=compression)) == COLOUR).all()
    whole = GREY.astype(np.int32)
    for values in (whole * 0x808080, np.float32(GREY / 255)):
        assert (decode(saved(values, "TIFF")) == face()).all()
    for values in (whole * 0x8080, np.float32(GREY)):
        with pytest.raises(Unreadable, match="which value is white"):
            decode(saved(values, "TIFF"))
    plain = (cv2.IMWRITE_TIFF_COMPRESSION, 1)
    assert (
        decode(cv2.imencode(".tif", np.float32(COLOUR / 255), plain)[1].tobytes()) == COLOUR
    ).all()
    with pytest.raises(Unreadable, match="which value is white"):
        decode(saved(whole - 100, "TIFF"))


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF", "XMP"])
def test_each_orientation_arrives_upright_at_the_size_that_was_stated(folder, form):
    for orientation in range(1, 9):
        (exif := PIL.Image.Exif())[274] = orientation
        stored = PIL.Image.open(io.BytesIO(saved(COLOUR, "PNG", exif=exif)))
        expected = np.asarray(PIL.ImageOps.exif_transpose(stored))[..., ::-1]
        if form == "XMP":
            data = saved(
                COLOUR, "JPEG", quality=95, xmp=b'<x tiff:Orientation="%d"/>' % orientation
            )
        else:
            data = saved(
                COLOUR, form, exif=exif.tobytes(), **{"quality": 95} if form != "TIFF" else {}
            )
        assert np.abs(decode(data) - expected.astype(int)).mean() < 6, orientation
        assert shape(folder.write("a", data))[:2] == expected.shape[1::-1]


@pytest.mark.parametrize("lacking", [(), ("simplejpeg",)])
def test_a_jpeg_cut_short_is_damaged_even_if_closed_but_spare_bytes_do_no_harm(
    monkeypatch, lacking
):
    for name in lacking:
        monkeypatch.setitem(sys.modules, name, None)
    whole = saved(COLOUR, "JPEG")
    with pytest.raises(Unreadable, match="cut short"):
        decode(whole[: len(whole) * 2 // 3] + b"\xff\xd9")
    expected = cv2.imdecode(np.frombuffer(whole, np.uint8), cv2.IMREAD_COLOR)
    assert (decode(whole) == expected).all()
    assert (decode(whole[:-2] + b"\1" * 20 + whole[-2:]) == expected).all()


@pytest.mark.parametrize("tags", [{50706: b"\1\4\0\0"}, {254: 1}])
def test_a_raw_file_is_not_read_as_its_thumbnail(tags):
    with pytest.raises(Unreadable, match="raw file"):
        decode(saved(COLOUR, "TIFF", tiffinfo=tags))


FILES = [
    saved(COLOUR[:24, :16], f)
    for f in ("JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "PPM")
]


@given(st.sampled_from(FILES), st.integers(0, 400), st.binary(max_size=3), st.booleans())
def test_a_mangled_file_is_unreadable_or_has_its_stated_size(folder, data, at, new, cut):
    data = data[:at] + new + (b"" if cut else data[at + len(new) :])
    sizes = []
    for size in (lambda: decode(data).shape[1::-1], lambda: shape(folder.write("a", data))[:2]):
        try:
            sizes.append(size())
        except Unreadable as cause:
            assert ";" in str(cause) or "not a picture" in str(cause)
    assert len(set(sizes)) < 2


def test_a_deep_tiff_keeps_its_stated_white_and_is_refused_if_its_planes_lie_apart():
    def written(values, **options):
        tifffile.imwrite(file := io.BytesIO(), values, **options)
        return file.getvalue()

    deep = GREY.astype(np.uint16) * 257
    assert (decode(written(~deep, photometric="miniswhite")) == face()).all()
    assert (decode(saved(deep >> 4, "TIFF", tiffinfo={281: 4095})) == face()).all()
    with pytest.raises(Unreadable, match="kind of TIFF"):
        decode(written(np.stack([deep] * 3), photometric="rgb", planarconfig="separate"))


def with_chunk(png, kind, body):
    named = kind + body
    chunk = struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    return png[:33] + chunk + png[33:]


@pytest.mark.parametrize("pixels", [GREY, COLOUR], ids=["grey", "colour"])
def test_ten_and_twelve_bits_are_read_whether_the_file_says_so_or_not(pixels):
    twelve, colour = np.rint(pixels * (4095 / 255)).astype(np.uint16), pixels.ndim == 3
    expected = np.broadcast_to(np.atleast_3d(pixels), COLOUR.shape)
    png = cv2.imencode(".png", twelve)[1].tobytes()
    ten = cv2.imencode(".png", np.rint(pixels * (1023 / 255)).astype(np.uint16))[1].tobytes()
    assert (decode(png) == expected).all() and (decode(ten) == expected).all()
    for stored in (png, cv2.imencode(".png", pixels.astype(np.uint16) * 257)[1].tobytes()):
        assert (
            decode(with_chunk(stored, b"sBIT", b"\x0c" * (3 if colour else 1))) == expected
        ).all()
    for orientation, turned in ((1, expected), (6, np.rot90(expected, -1))):
        tags = [(281, "H", 1, 4095), (274, "H", 1, orientation)]
        tifffile.imwrite(
            file := io.BytesIO(), twelve[..., ::-1] if colour else twelve, extratags=tags
        )
        assert (decode(file.getvalue()) == turned).all()


def test_a_tiff_of_packed_twelve_bits():
    bits = np.unpackbits((GREY.astype(np.uint32) * 4095 // 255).astype(">u2").view(np.uint8))
    body = np.packbits(bits.reshape(-1, 16)[:, 4:]).tobytes()
    tags = {256: 92, 257: 112, 258: 12, 259: 1, 262: 1, 273: 8, 277: 1, 278: 112, 279: len(body)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    data = b"II*\0" + struct.pack("<I", 8 + len(body)) + body + b"\x09\0" + entries + bytes(4)
    assert (decode(data) == face()).all()


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "HEIF"])
def test_a_colour_profile_is_followed(form):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    for profile, expected in ((srgb, COLOUR), (swapped, COLOUR[..., ::-1])):
        found = decode(saved(COLOUR, form, icc_profile=profile))
        assert np.abs(found - expected.astype(int)).mean() < 8


def test_hdr_is_refused_by_name():
    heic = saved(COLOUR, "HEIF", color_primaries=9, transfer_characteristics=16)
    for data in (heic, with_chunk(saved(COLOUR, "PNG"), b"cICP", b"\x09\x12\0\1")):
        with pytest.raises(Unreadable, match="HDR"):
            decode(data)
