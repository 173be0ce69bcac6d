"""axe's serious findings on a whole page, without the work that cannot add to them."""

from axe_playwright_python.sync_playwright import Axe

# Formulas are thousands of elements that take their colour from the text round them, and axe
# walks through them even when told to pass over them. So they keep their size and lose their
# insides, except where they give something its name.
HOLLOW_FORMULAS = """() => {
    const formulas = [...document.querySelectorAll("mjx-math, mjx-assistive-mml")]
        .filter((part) => !part.closest("a, button, label, summary, th, h1, h2, h3, h4"))
        .map((p) => [p, p.getBoundingClientRect(), p.style.cssText, [...p.children]]);
    for (const [part, { width, height }] of formulas) {
        part.style.cssText += `; width: ${width}px; height: ${height}px; box-sizing: border-box`;
        part.replaceChildren();
    }
    return () => formulas.forEach(([part, , style, children]) => {
        part.style.cssText = style;
        part.replaceChildren(...children);
    });
}"""

# Most of a chapter's texts are tokens of code. Once a token's contrast has passed, so has that
# of each sibling with the same look. A failure or a doubt stands for no other token.
JUDGE_EACH_LOOK_ONCE = """() => {
    const measure = axe._audit.checks["color-contrast"].evaluate;
    const passed = new WeakMap();
    const LOOK = ["color", "background", "font", "opacity", "textShadow", "position"];
    function evaluate(node, options, virtual) {
        if (!node.matches("pre span")) return measure.call(this, node, options, virtual);
        const style = getComputedStyle(node);
        const look = [node.className, ...LOOK.map((name) => style[name])].join("|");
        const looks = passed.get(virtual.parent) ?? new Set();
        if (looks.has(look)) return true;
        const verdict = measure.call(this, node, options, virtual);
        // axe also passes what is out of sight, without a look at its background.
        const wasMeasured = virtual._cache.getBackgroundColor;
        if (verdict && wasMeasured) passed.set(virtual.parent, looks.add(look));
        return verdict;
    }
    axe.configure({ checks: [{ id: "color-contrast", evaluate }] });
}"""

SERIOUS_VIOLATIONS = """async () => {
    const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
    // axe holds every element against every exclusion, so hollow formulas are not listed.
    const exclude = [...document.querySelectorAll("mjx-container:has(> mjx-math > *)")];
    const { violations } = await axe.run({ exclude }, {
        rules: Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }])),
        resultTypes: ["violations"],
        preload: false, // it is for audio and locked orientation, and cannot read from disk
    });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}"""


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(JUDGE_EACH_LOOK_ONCE)
    restore = page.evaluate_handle(HOLLOW_FORMULAS)
    violations = page.evaluate(SERIOUS_VIOLATIONS)
    restore.evaluate("restore => restore()")
    return violations
