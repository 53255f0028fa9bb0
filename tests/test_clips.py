"""Clips give the frames that ffmpeg gives at those times, and damaged ones are named."""

import json
import shutil
import subprocess
from itertools import product

import cv2
import numpy as np
import pytest

from stand.common.errors import Unreadable
from stand.data.images.clips import load_picture, sampled

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")

SOUND = "-f lavfi -i sine=duration=9"
MADE = {
    "plain.mp4": "-i whole.mp4 -c copy",
    "trimmed.mp4": "-ss 1.3 -i whole.mp4 -c copy",
    "trimmed.mkv": "-i whole.mp4 -ss 0.7 -c copy -copyinkf",
    "open-gop.ts": "-i open.ts -ss 1.2 -c copy -copyinkf",
    "fragments.mp4": "-i whole.mp4 -c copy -movflags frag_keyframe+empty_moov",
    "variable.mkv": "-i whole.mp4 -vf select='lt(n,20)+not(mod(n,7))' -fps_mode vfr",
    "sound.mkv": f"-i whole.mp4 {SOUND} -c:v copy -c:a aac",
    "sound.avi": f"-i whole.mp4 {SOUND} -c:v libx264 -c:a pcm_s16le",
    "camera.MTS": f"-i whole.mp4 {SOUND} -c:v copy -c:a ac3 -f mpegts -mpegts_m2ts_mode 1",
    "raw.h264": "-i whole.mp4 -c copy",
    "raw.hevc": "-i whole.mp4 -c:v libx265 -x265-params log-level=none",
    "wide.mp4": "-i whole.mp4 -vf setsar=4/3",
    "web.webm": "-i whole.mp4 -c:v libvpx -deadline realtime",
}


def ffmpeg(home, line, program="ffmpeg"):
    return subprocess.check_output([program, "-v", "fatal", *line.split()], cwd=home)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("clips")
    ffmpeg(home, "-f lavfi -i testsrc2=size=128x96:rate=15:duration=4 -g 15 -bf 2 whole.mp4")
    ffmpeg(home, "-i whole.mp4 -c:v libx264 -g 15 -bf 3 -x264opts open-gop=1:b-adapt=0 open.ts")
    return home


def with_matrix(clip, a, b, c, d):
    """As a phone states it, in the track's header."""
    data = bytearray(clip.read_bytes())
    at = data.index(b"tkhd") + 44
    data[at : at + 20] = (np.array([a, b, 0, c, d]) * 65536).astype(">i4").tobytes()
    clip.write_bytes(data)


@pytest.mark.slow
@pytest.mark.parametrize("name", MADE)
def test_a_clip_gives_the_frames_of_ffmpeg_and_each_again_by_its_name(home, name):
    ffmpeg(home, f"{MADE[name]} {name}")
    assert_as_ffmpeg(home, name)


@pytest.mark.parametrize(
    "matrix",
    [(-1, 0, 0, 1), (1, 0, 0, -1), (-1, 0, 0, -1), (0, 1, -1, 0), (0, -1, 1, 0), (0, 1, 1, 0)],
)
def test_a_phones_clip_is_turned_and_mirrored(home, matrix):
    with_matrix(shutil.copy(home / "whole.mp4", home / "phone.mp4"), *matrix)
    assert_as_ffmpeg(home, "phone.mp4")


def assert_as_ffmpeg(home, name):
    (out := home / "frames").mkdir(exist_ok=True)
    ffmpeg(
        home,
        f"-y -i {name} -fps_mode passthrough -vf scale=iw*sar:ih -start_number 0 frames/%d.bmp",
    )
    asked = f"-select_streams v -show_entries frame=best_effort_timestamp_time -of json {name}"
    frames = json.loads(ffmpeg(home, asked, "ffprobe"))["frames"]
    times = np.array([float(f.get("best_effort_timestamp_time", "nan")) for f in frames])
    times = np.arange(len(times)) / 15 if np.isnan(times).any() else times - times[0]
    wanted = sorted(
        {int(np.argmax(times >= t - 1e-3)) for t in np.arange(0, times[-1] + 1e-3, 0.5)}
    )
    found = dict(sampled(home / name, 2))
    assert list(found) == wanted
    for number, image in found.items():
        # Versions of ffmpeg stretch colour differently. A neighbouring frame differs far more.
        both = cv2.imread(out / f"{number}.bmp"), image
        assert cv2.absdiff(*(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in both)).mean() < 1
        assert (load_picture(home / f"{name}#{number}") == image).all()


@pytest.mark.parametrize(
    ("damage", "ending"),
    # A transport stream states no length, so one that ends between two frames is whole.
    [*product(["cut", "hole"], ["mp4", "mkv", "avi", "h264"]), ("hole", "mts"), ("early", "mp4")],
)
def test_a_damaged_clip_is_named(home, ending, damage):
    index_first = "-movflags faststart" * (ending == "mp4")
    ffmpeg(home, f"-y -i whole.mp4 -c:v libx264 {index_first} damaged.{ending}")
    data = (clip := home / f"damaged.{ending}").read_bytes()
    at = len(data) // 8 if damage == "early" else len(data) * 2 // 3
    clip.write_bytes(data[:at] + (b"\x55" * 2000 + data[at + 2000 :] if damage != "cut" else b""))
    with pytest.raises(Unreadable, match="cut short"):
        list(sampled(clip, 2))


def test_a_playlist_is_no_clip(home):
    (home / "list.mp4").write_text("ffconcat version 1.0\nfile whole.mp4\n")
    with pytest.raises(Unreadable, match="no video"):
        list(sampled(home / "list.mp4", 2))


def test_a_clip_in_hd_colours_and_with_a_title_in_latin_1_has_its_own_colours(home):
    colour = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p"
    ffmpeg(home, f"-f lavfi -i color=0xC83214:s=128x96:d=1 {colour} -metadata title=cafX hd.mp4")
    (clip := home / "hd.mp4").write_bytes(clip.read_bytes().replace(b"cafX", b"caf\xe9"))
    assert np.abs(next(sampled(clip, 2))[1][0, 0] - np.array([0x14, 0x32, 0xC8])).max() < 5
