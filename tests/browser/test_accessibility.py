"""The shortened run of axe still finds faults, planted where it saves work."""

from tests.browser.accessibility import serious_violations

PAGE = """<!doctype html><html lang="en"><title>Planted faults</title>
<style>
  .pale { color: #bbb; }
  .dim { background: #222; }
  .fourth > :nth-child(4) { color: #bbb; }
  @media (prefers-color-scheme: dark) { .night { color: #ccc; } }
</style>
<pre class="fourth"><span>one</span> <span>two</span> <span>six</span> <span>ten</span></pre>
<pre><span class="pale">x</span> <span class="pale">long</span> <span class="pale">too</span></pre>
<pre><span>sound</span></pre>
<pre class="dim"><span>unlit</span></pre>
<pre><span class="night">dusk</span></pre>
<p><mjx-container><mjx-math><i>x</i></mjx-math></mjx-container> <button></button></p>"""


def test_each_planted_fault_is_found_and_a_second_run_judges_afresh(open_url, tmp_path):
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8")
    page = open_url((tmp_path / "page.html").as_uri())
    faults = [
        "button-name: <button></button>",
        "color-contrast: <span>ten</span>",
        'color-contrast: <span class="pale">long</span>',
        'color-contrast: <span class="pale">too</span>',
        "color-contrast: <span>unlit</span>",
    ]
    assert serious_violations(page) == faults
    page.emulate_media(color_scheme="dark")
    assert serious_violations(page) == [*faults, 'color-contrast: <span class="night">dusk</span>']
