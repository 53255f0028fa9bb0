"""The HTML page, in a real browser."""

import base64
import json
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from lxml import html
from support import ROOT, Folder, checks, crowd, face, png, wait_until

import stand
from stand.common.text import percent

HOSTILE = "<script>"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE, PAPER = {"width": 375, "height": 667}, {"width": 688, "height": 1000}
TREE = """
[events.top]
max_error = 0.9
occurrence = 1
any_of = ["lamp", "mask"]

[events.lamp]
name = "</script><i>lamp"
max_error = 0.9
fault = "brightness"
factor = [0.9, 0.5]

[events.mask]
name = "A surgical mask"
max_error = 0.7
fault = "mask"
cover = [0.05, 0.1, 0.9]
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Two algorithms and a tree, with hostile names and one photo under a wrong one."""
    folder = Folder(tmp_path_factory.mktemp("demo")).faces(
        people=16, enrolled=12, references=3, shots=7
    )
    folder.write("test_db/s1/other.pgm", (folder / "reference_db/s2/1.pgm").read_bytes())
    for side in (folder / "reference_db", folder / "test_db"):
        rows = ["image,subject,<b>site"]
        for path in side.glob("*/*.pgm"):
            subject = HOSTILE + path.parent.name * (path.parent.name != "s1")
            rows.append(f"{path.parent.name}/{path.name},{subject},</script><img src=//a.invalid>")
        (side / "labels.csv").write_text("\n".join(rows))
    folder.write("tree.toml", TREE)
    folder.stand(
        "run", "--faults", "tree.toml", "--only", "lbp", "--only", "pixels", "--far-max", "20%"
    )
    folder.stand("audit", "--detector", "none")
    return folder


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield (opened := playwright.chromium.launch(executable_path=BROWSER, args=QUIET))
        opened.close()


@pytest.fixture
def visit(browser):
    """Opens a page with no network. It must ask for nothing else, and raise no error."""
    page, addresses, errors, requests = browser.new_page(offline=True), [], [], []
    page.set_default_timeout(30_000)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))

    def opened(path, size=None, unfolded=()):
        page.set_viewport_size(size or {"width": 1200, "height": 800})
        addresses.append(path.absolute().as_uri())
        page.goto(addresses[-1])
        for summary in unfolded:
            page.locator("summary:visible", has_text=summary).first.click()
        return page

    opened.addresses = addresses
    yield opened
    page.close()
    assert errors == [] and [url for url in requests if not url.startswith("data:")] == addresses


def vectors(people=400, noise=0.6, **options):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(people, 24)).repeat(3, axis=0) + noise * rng.normal(
        size=(3 * people, 24)
    )
    subjects = np.arange(3 * people) // 3
    roles = np.where((np.arange(3 * people) % 3 == 0) & (subjects % 4 > 0), "reference", "test")
    return stand.run(
        embeddings=rows, labels={"subject": subjects, "role": roles}, name="mine", **options
    )


def in_sight(page, selector):
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    return boxes and all(
        box["x"] >= 0 and box["x"] + box["width"] <= page.viewport_size["width"] for box in boxes
    )


def test_the_page_works_offline_and_shows_names_as_text(demo, visit):
    page = visit(demo / "results/report.html")
    text = page.text_content("main")
    assert "lbp at threshold" in page.inner_text("#decision")
    assert page.get_by_text(HOSTILE, exact=True).filter(visible=True).count()
    assert "<b>site = </script><img src=//a.invalid>" in text and "</script><i>lamp" in text
    assert page.locator(".chart").count() == page.locator(".chart:has(.plot .series)").count() > 7
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.locator("#audit .finding").first.locator("img").count() == 2
    assert "false accept rate" in page.locator("#ranking .key").first.inner_text()


def test_a_flag_leaves_the_faces_out(demo):
    assert "data:image/jpeg;base64,/9j/" in (demo / "results/report.html").read_text("utf-8")
    page = stand.report(demo / "results", out=demo / "shared.html", faces=False).read_text("utf-8")
    assert "data:image/jpeg" not in page and "Worst false accepts" in page


def test_a_pass_a_doubt_and_a_fail_look_unlike_and_fit_the_first_screen_of_a_phone(folder, visit):
    looks = {}
    for options in (
        {"far_max": 0.1, "frr_max": 0.3},
        {"far_max": 0.002, "noise": 0.3},
        {"far_max": 0.1, "frr_max": 0, "noise": 0.8},
    ):
        point = vectors(**options).decision.point
        page = visit(folder / "results/report.html", PHONE)
        decision = page.locator("#decision")
        style = decision.evaluate(
            "e => [getComputedStyle(e).borderStyle, getComputedStyle(e).borderColor]"
        )
        looks[page.inner_text(".status")] = tuple(style)
        assert sum(map(decision.bounding_box().get, ("y", "height"))) <= PHONE["height"]
        assert f"mine at threshold {point.printed_threshold}" in decision.inner_text()
    assert list(looks) == ["✓ PASS", "! NOT PROVED", "✗ FAIL"]
    assert all(len(set(each)) == 3 for each in zip(*looks.values(), strict=True))


def test_a_wide_interval_is_warned_of_even_at_a_lax_limit(demo):
    assert stand.load(demo / "results/pixels.xml").operating_point().far_high > 0.4
    assert checks(stand.compare(demo / "results"))["far"] == "unproved"


@pytest.mark.slow
@pytest.mark.parametrize("rates", ["per-test", "per-pair"])
def test_every_threshold_on_the_page_gives_its_rates_when_typed_back(demo, visit, rates):
    written = stand.report(demo / "results", rates=rates, out=demo / "typed.html")
    page = visit(written, unfolded=["Scores, other rates"])
    name = stand.compare(demo / "results", rates=rates).winner
    plot = page.locator(".chart:visible", has_text="Errors against the threshold").first
    for x in (0.2, 0.5, 0.7):
        plot.locator(".plot").hover(
            position={"x": x * plot.locator(".plot").bounding_box()["width"], "y": 100}
        )
        text, far = re.search(
            r"threshold (\S+): FAR (\S+),", plot.locator(".readout").inner_text()
        ).groups()
        point = stand.threshold(demo / f"results/{name}.xml", at=float(text), rates=rates).point
        assert percent(point.far) == far


def test_the_explorer_gives_the_answers_of_the_table_and_of_its_command(folder, visit):
    vectors(far_max=0.1)
    page = visit(folder / "results/report.html", unfolded=["as a table"])
    limit, size = page.get_by_label("Let in at most"), page.get_by_label("People enrolled")
    assert size.input_value() == "300, as tested" and not page.locator("output.estimate").count()
    for people, far in (
        ("300, as tested", "5%"),
        ("300, as tested", "1%"),
        ("1,000", "5%"),
        ("10,000", "1%"),
    ):
        size.select_option(people), limit.select_option(far)
        shown = page.inner_text("output")
        printed = folder.call(*page.inner_text("output code").split()[1:])[1]
        threshold, far_text, frr_text = re.search(
            r"at threshold (\S+).*\n.*  (\S.*) \(.*\n.*  (\S.*) \(", printed
        ).groups()
        assert f"Threshold {threshold} " in shown and far_text in shown and frr_text in shown
        assert "as tested" not in people or threshold in page.inner_text("#explore table")
    assert page.locator("output.estimate").count() == 1 and "does not prove" in shown


def test_a_pass_on_average_shows_where_it_breaks_with_a_picture_of_each_severity(demo, visit):
    page = visit(demo / "results/report.html")
    event = page.locator(".event:visible", has_text="A surgical mask").first.inner_text()
    assert "pass on average" in event and "with 0 of 49 at cover 0.9" in event
    assert "passes at 0.1 and fails at 0.9" in event and "holds up to" not in page.inner_text(
        "main"
    )
    assert "A surgical mask" in page.inner_text("#decision")
    assert "0 of 49" in page.text_content("header")
    samples = page.locator(".condition", has_text="A surgical mask").locator(".samples figure")
    assert samples.all_inner_texts() == ["0.05", "0.1", "0.9"]
    assert len({each.get_attribute("src") for each in samples.locator("img").all()}) == 3


@pytest.mark.slow
@pytest.mark.parametrize("rates", ["per-test", "per-pair", "open-set"])
def test_the_worst_errors_are_those_of_the_kind_of_rates(folder, visit, rates):
    point = vectors(
        60, 1.0, rates=rates, far_max=0.002 if rates == "per-pair" else 0.2
    ).decision.point
    page = visit(stand.report(errors=1000))
    assert page.locator(".pair").count() == point.false_accepts + point.false_rejects > 12
    assert page.locator(".pair:visible").count() == 12
    page.locator("#algorithms .algorithm .more summary").first.press("Enter")
    assert page.locator(".pair:visible").count() > 12


def test_another_far_leaves_no_figure_of_the_old_threshold(demo, visit):
    old = stand.load(demo / "results/pixels.xml")
    page = visit(stand.report(demo / "results", far_max="3%", out=demo / "other.html"))
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert "FAR ≤ 20%" not in page.inner_text("main")
    anew = stand.compare(demo / "results", far_max="3%").standings[0].deployment
    assert f"at threshold {anew.printed_threshold}" in page.inner_text("#fault-trees")
    assert old.operating_point().printed_threshold not in page.inner_text("#decision, #fault-trees")


def test_photos_move_with_the_project_and_a_changed_one_is_not_shown(folder, visit):
    project = Folder(folder / "then").faces(people=8, enrolled=6)
    project.run("--far-max", "20%", only=["pixels"])
    page = visit(project / "results/report.html")
    pictures, first = page.locator(".pair img").count(), page.locator(".pair img").first
    assert first.bounding_box()["width"] >= 150
    project.write(f"test_db/{(name := first.get_attribute('alt'))}", png(face(30)))
    project.path.rename(folder / "now")
    page = visit(stand.report("now/results"))
    changed = page.locator(".shot", has_text="has changed since the run")
    assert name in changed.first.inner_text() and not changed.locator("img").count()
    assert page.locator(".pair img").count() == pictures - changed.count() > 0


def certificate(folder):
    boxes = [{"image_id": 1, "category_id": 1, "bbox": [30 * n, 10, 20, 20]} for n in range(30)]
    truth = {"images": [{"id": 1, "file_name": "a.jpg"}], "annotations": boxes}
    folder.write("truth.json", json.dumps(truth))
    return stand.certify("truth.json", detections=folder.write("d.json", json.dumps(boxes[8:])))[0]


def test_a_certificate_is_dated_and_explains_itself(folder, visit):
    result = certificate(folder)
    page = visit(folder / "results/report.html", PHONE)
    text = page.inner_text(".certificate")
    assert "✗ FAIL" in text and result.created[:10] in page.inner_text(".certificate .facts")
    assert "one miss counts as much as 4 false alarms" in text and "Magenta and dashed" in text
    assert in_sight(page, 'td[data-name="F2"]') and page.locator(".scenes img").count()


@pytest.mark.parametrize("width", [375, 768, 950, 1061])
def test_on_any_screen_every_verdict_is_in_sight(demo, visit, width):
    page = visit(demo / "results/report.html", {"width": width, "height": 800})
    assert in_sight(page, '#ranking td[data-name="status"]')
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_on_paper_nothing_overlaps_or_is_cut_off(demo, visit):
    page = visit(demo / "results/report.html", PAPER)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert in_sight(page, "table:visible, .plot:visible, img:visible")
    overlaps = page.evaluate("""() => {
        const kinds = "table, .plot text, .legend, figcaption, img, h2, h3";
        const parts = [...document.querySelectorAll(kinds)].filter(e => e.checkVisibility());
        const boxes = parts.map(e => [e, e.getBoundingClientRect()]);
        const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
        return boxes.flatMap(([e, a], n) => boxes.slice(0, n).filter(([, b]) => meet(a, b))
            .map(([other]) => [e.textContent, other.textContent]));
    }""")
    assert overlaps == [] and page.pdf().startswith(b"%PDF")


@pytest.mark.slow
def test_an_option_in_the_answer_has_room_and_stays_on_one_line(folder, visit):
    vectors, labels = crowd(0, 120)
    stand.run(embeddings=vectors, labels=labels, name="v", far_max=0.1)
    page = visit(stand.report(far_max=0.2), PHONE, unfolded=["remark"])
    fits = "all => all.map(e => e.getClientRects().length == 1 && e.scrollWidth <= e.clientWidth)"
    assert set(page.eval_on_selector_all(".checks li > .option", fits)) == {True}


def test_a_sheet_of_every_clause_prints_on_one_page(folder, visit):
    vectors, labels = crowd(0, 120)
    labels["site"] = labels.subject % 2
    stand.run(embeddings=vectors, labels=labels, name="v", require=ROOT / "examples/tender.toml")
    printed = visit(stand.report(sheet=True), PAPER).pdf(format="Letter", prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1


def test_twelve_algorithms_differ_in_more_than_colour(folder, visit):
    for number in range(12):
        lines = (f"{n % 2} {n % 2 * (number + 1) + n % 17 / 2}" for n in range(200))
        stand.import_scores(folder.write(f"a{number}.txt", "\n".join(lines)))
    styles = (
        visit(stand.report())
        .locator(".legend")
        .first.locator("svg")
        .evaluate_all(
            "all => all.map(e => e.querySelector('use').getAttribute('href') + "
            "e.classList.contains('open'))"
        )
    )
    assert len(set(styles)) == len(styles) == 12


def test_html_is_not_written_under_the_name_of_a_pdf(demo):
    assert "print that from a browser" in demo.refusal("report", "--out", "x.pdf")
    assert not (demo / "x.pdf").exists()


def test_the_page_does_not_grow_with_the_comparisons(folder):
    sizes = []
    for people in (400, 3000):
        vectors(people, rates="per-pair", far_max=1e-4)
        sizes.append((folder / "results/report.html").stat().st_size)
    assert sizes[1] < 1.2 * sizes[0] < 400_000


@pytest.mark.slow
def test_after_back_the_explorers_fields_and_figures_belong_together(folder, visit):
    chosen = vectors(far_max=0.1).decision.point
    page = visit(folder / "results/report.html")
    page.get_by_label("People enrolled").select_option("1,000")
    visit(folder.write("elsewhere.html", "<link rel=icon href=data:,>"))
    page.go_back()
    visit.addresses.append(page.url)
    assert page.get_by_label("People enrolled").input_value() == "300, as tested"
    assert f"Threshold {chosen.printed_threshold} " in page.inner_text("output")


def test_the_first_screen_links_to_the_weakest_condition(demo):
    page = html.parse(demo / "results/report.html")
    assert page.find(".//*[@id='decision']//a").get("href") == "#weakest"
    assert page.find(".//*[@id='weakest']/h3").text.strip() == "A surgical mask"
    assert page.find(".//*[@id='weakest']//img").get("alt").startswith("A surgical mask")


def test_the_worst_errors_hold_photos_with_no_face_and_say_of_how_many(folder):
    folder.people().plugin(build="if level in (13, 104): raise NoTemplate('no face')")
    folder.run()
    page = html.parse(stand.report(errors=1)).find(".//*[@id='algorithms']")
    assert "1 of 2" in page.find(".//h3").text_content()
    assert "no face" in page.find(".//*[@class='remark']").text


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
def test_firefox_runs_the_page_and_prints_it(demo, tmp_path):
    with firefox(tmp_path) as call:
        call("WebDriver:Navigate", url=(demo / "results/report.html").as_uri())
        script = "return document.querySelector('output b').textContent"
        point = stand.compare(demo / "results").decision.point
        said = call("WebDriver:ExecuteScript", script=script, args=[])
        assert said.startswith(f"Threshold {point.printed_threshold} ")
        printed = base64.b64decode(call("WebDriver:Print"))
    assert printed.startswith(b"%PDF") and len(printed) > 50_000


@contextmanager
def firefox(profile):
    """Speaks Marionette, Firefox's own protocol, since Playwright drives only its own build."""
    (profile / "user.js").write_text(
        'user_pref("marionette.port", 0); user_pref("network.dns.disabled", true);'
    )
    command = [FIREFOX, "--headless", "--marionette", "--profile", profile]
    process, port = subprocess.Popen(command), profile / "MarionetteActivePort"
    try:
        wait_until(lambda: port.exists() and port.read_text())
        with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as link:
            replies = link.makefile("rb")

            def reply():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def call(name, **arguments):
                message = json.dumps([0, 1, name, arguments]).encode()
                link.sendall(b"%d:%b" % (len(message), message))
                _, _, error, answer = reply()
                assert error is None, error
                return answer.get("value")

            reply()
            call("WebDriver:NewSession")
            yield call
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("metric", ["cosine", "cosine-distance"])
def test_the_drawn_window_is_where_all_bars_overlap_and_holds_the_threshold(folder, visit, metric):
    decision = vectors(far_max=0.1, frr_max=0.3, metric=metric).decision
    page = visit(folder / "results/report.html")

    def ends(kind):
        boxes = [each.bounding_box() for each in page.locator(f".window .{kind}").all()]
        return max(b["x"] for b in boxes), min(b["x"] + b["width"] for b in boxes)

    assert ends("passes") == pytest.approx(ends("all"), abs=4)
    assert ends("all")[0] - 1 <= ends("threshold")[0] <= ends("all")[1] + 1
    assert f"from {decision.window[0]} to {decision.window[1]}" in page.inner_text(".window")
    assert f" {decision.point.printed_threshold}." in page.inner_text(".configure")
    assert "400 people, with 300 enrolled and 100 as strangers" in page.inner_text(".trust")


def test_the_explorer_keeps_a_choice_that_another_list_lacks_for_a_while(folder, visit):
    vectors(far_max=0.1)
    page = visit(folder / "results/report.html")
    limit, size = page.get_by_label("Let in at most"), page.get_by_label("People enrolled")
    size.select_option("1,000"), limit.select_option("2%"), size.select_option("300, as tested")
    assert limit.input_value() == "1%"
    size.select_option("100")
    assert limit.input_value() == "2%"


def test_an_attack_is_shown_beside_the_reference_that_gave_its_score(folder):
    folder.people().levels("reference_db", ann=[40])
    folder.levels("attacks/print", ann=[41])
    folder.plugin()
    folder.run("--attacks", "attacks", "--far-max", "50%", "--threshold", "-5", only=["levels"])
    card = html.parse(folder / "results/report.html").find(".//*[@id='attacks']//figure")
    assert "reference: ann/40.png" in card.text_content()
