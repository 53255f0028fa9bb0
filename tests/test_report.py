"""The HTML page, in a real browser."""

import shutil

import pytest
from support import PATIENCE, Folder

import stand
from stand.authoring.demo import lay_out_demo

HOSTILE = "<script>"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's run, with everyone in one group and half of the people under hostile names."""
    folder = Folder(tmp_path_factory.mktemp("demo"))
    tree = lay_out_demo(folder.path)[1]
    for side in (folder / "reference_db", folder / "test_db"):
        rows = ["image,subject,<b>site"]
        for path in side.glob("*/*.pgm"):
            subject = HOSTILE + path.parent.name * (path.parent.name != "s1")
            rows.append(f"{path.parent.name}/{path.name},{subject},</script><img src=//a.invalid>")
        (side / "labels.csv").write_text("\n".join(rows))
    tree.write_text(tree.read_text().replace("A lamp fails", "</script><i>lamp"))
    folder.level("test_db/s1/wrong.png", 0)
    folder.write("test_db/s1/other.pgm", (folder / "reference_db/s2/1.pgm").read_bytes())
    with (folder / "test_db/labels.csv").open("a") as labels:
        labels.write(f"\ns1/wrong.png,{HOSTILE},\ns1/other.pgm,{HOSTILE},")
    folder.stand("run", "--faults", tree, "--only", "lbp", "--only", "pixels", code=1)
    return folder


@pytest.mark.skipif(not BROWSER, reason="needs Chromium")
def test_the_page_works_offline_and_shows_names_as_text(demo):
    from playwright.sync_api import sync_playwright

    address, errors, requests = (demo / "results/report.html").as_uri(), [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_page(offline=True)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)

        text = page.inner_text("main")
        assert "is lbp at threshold" in text.split("\n\n")[1]
        assert page.get_by_text(HOSTILE, exact=True).first.is_visible()
        assert "<b>site = </script><img src=//a.invalid>" in text and "</script><i>lamp" in text
        charts = page.locator(".chart")
        assert charts.count() == page.locator(".chart:has(.main-svg .trace)").count() > 20
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")

        sweep = page.locator("figure", has_text="Errors against the threshold").first
        sweep.locator(".nsewdrag").hover(force=True)
        page.wait_for_selector(".hoverlayer >> text=SUCCESS")

        page.set_viewport_size({"width": 375, "height": 700})
        page.wait_for_function("() => document.documentElement.scrollWidth <= 375")
        browser.close()
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def test_a_flag_leaves_the_faces_out(demo):
    assert "data:image/jpeg;base64,/9j/" in (demo / "results/report.html").read_text("utf-8")
    page = stand.report(demo / "results", out=demo / "shared.html", faces=False).read_text("utf-8")
    assert "data:image/jpeg;base64,/9j/" not in page and "Worst false rejects" in page
