"""The report as Chromium lays it out, which `make test-report` runs. The browser gets only local files."""

import html
import json
import os
import re
import subprocess

import pytest

from support import reports

# The report has no script and forbids any, so this runs in a page around it.
PROBE = """<!DOCTYPE html><iframe src="report.html" width="%d" height="20000"></iframe><pre id="found"></pre><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  all("section").forEach(section => section.style.contentVisibility = "visible");
  all("details").forEach(details => details.open = true);
  const box = element => element.getBoundingClientRect();
  const paint = element => frames[0].getComputedStyle(element).background;
  found.textContent = JSON.stringify({
    title: page.title,
    foreign: all("script, img, b b, a b").length,
    headings: all("h3").map(heading => heading.innerText),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    dangling: all("a").filter(link => !page.querySelector(link.getAttribute("href"))).length,
    cells: [...all(".bytes")[0].children].slice(1).map(cell => [box(cell).width, paint(cell)]),
    spilled: all(".calls rect").filter(rect => box(rect.nextSibling).right > box(rect).right).length,
    listings: all("details pre").map(listing => box(listing).height),
  });
};
</script>"""


@pytest.fixture(scope="module", params=[1280, 420], ids=["desktop", "phone"])
def rendered(request, tmp_path_factory, program):
    folder = tmp_path_factory.mktemp("browser")
    reports.write_report(folder)
    (folder / "probe.html").write_text(PROBE % request.param)
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags += ["--allow-file-access-from-files", f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)  # Chromium won't start as root with it.
    command = [program("chromium"), *flags, (folder / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(html.unescape(re.search(r'<pre id="found">(.*?)</pre>', dom, re.S)[1]))


def test_names_are_shown_and_not_run(rendered):
    assert (rendered["title"], rendered["foreign"]) == ("Spirula build report", 0)
    assert any(reports.MARKUP in heading for heading in rendered["headings"])


def test_fits_the_window(rendered):
    assert (rendered["overflow"], rendered["spilled"], rendered["dangling"]) == (0, 0, 0)


def test_byte_map_is_to_scale(rendered):
    (member_width, member_paint), (padding_width, padding_paint) = rendered["cells"]
    assert padding_width / member_width == pytest.approx(12 / 4, abs=0.1)
    assert member_paint != padding_paint


def test_listings_are_visible(rendered):
    assert len(rendered["listings"]) == 12
    assert min(rendered["listings"]) > 100
