// The expected loss at one input, and the score that each loss aims at as η moves.

import { chart } from "../drawing/chart.js";
import { line, note, path, polyline, shapes, SHAPES, swatches } from "../drawing/marks.js";
import { choice, evenly, readouts, slider } from "../page/controls.js";
import { mount } from "../page/figure.js";
import { number, tidy } from "../page/words.js";
import { clamp } from "../vectors.js";

/** The largest score in view, beyond the log-odds of the slider's last stop. */
const REACH = 3.2;
const SCORES = evenly(-REACH, REACH, 128);
const ETAS = evenly(0.05, 0.95, 90);

/** @typedef {{loss: (t: number) => number, aim: (eta: number) => number, says: string}} Loss */
/** @type {Record<string, Loss>} */
const LOSSES = {
  Hinge: {
    loss: (t) => Math.max(0, 1 - t),
    aim: (eta) => Math.sign(2 * eta - 1),
    says: "It tells which label is likelier, but not by how much.",
  },
  Squared: {
    loss: (t) => (1 - t) ** 2,
    aim: (eta) => 2 * eta - 1,
    says: "It is the mean label, 2η − 1.",
  },
  Logistic: {
    loss: (t) => Math.log1p(Math.exp(-t)),
    aim: (eta) => Math.log(eta / (1 - eta)),
    says: "It is the log-odds, whose sigmoid is η.",
  },
};

mount("risk", (figure) => {
  const { plane, settings } = figure;
  const state = { name: "Hinge", eta: settings.eta ?? 0.75, score: -0.5 };
  const ifPositive = (/** @type {number} */ f) => state.eta * LOSSES[state.name].loss(f);
  const ifNegative = (/** @type {number} */ f) => (1 - state.eta) * LOSSES[state.name].loss(-f);
  const expected = (/** @type {number} */ f) => ifPositive(f) + ifNegative(f);
  const onCurve = (/** @type {number} */ f) => [f, expected(f)];

  function update() {
    const { name, eta, score } = state;
    const best = LOSSES[name].aim(eta);
    const level = name === "Hinge" && eta === 0.5;
    plane.draw((view) => {
      const graph = (/** @type {string} */ style, /** @type {typeof expected} */ height) =>
        line(
          view,
          style,
          SCORES.map((f) => [f, height(f)]),
        );
      return [
        graph("axis", () => 0),
        graph("curve positive", ifPositive),
        graph("curve negative", ifNegative),
        note("paid by −1", view.pixel([-REACH + 0.1, -0.3]), "negative"),
        note("paid by +1", view.pixel([REACH - 0.1, -0.3]), "positive end"),
        line(view, "ghost", level ? [onCurve(-1), onCurve(1)] : []),
        graph("boundary", expected),
        line(view, "edge", [[best, 0], onCurve(best)]),
        shapes(view, "dot second", SHAPES.circle, [{ x: onCurve(best) }], 5.5),
        shapes(view, "grip", SHAPES.circle, [{ x: grip() }], 7),
      ];
    });
    figure.say(
      level
        ? "The vote is tied: every score from −1 to 1 is equally good."
        : `The best score is ${tidy(best)}. ${LOSSES[name].says}`,
    );
    // A score of exactly 0 predicts −1.
    const error = score > 0 ? 1 - eta : eta;
    figure.details.replaceChildren(
      readouts([
        ["Your score f", tidy(score)],
        ["Expected loss", tidy(expected(score))],
        ["Excess loss", tidy(expected(score) - expected(best))],
        ["Excess error", tidy(error - Math.min(eta, 1 - eta))],
      ]),
      aimChart(LOSSES[name], eta),
    );
  }

  /** The reader's score rides on the curve, or along the top where the curve has left the view. */
  const grip = () => [state.score, Math.min(expected(state.score), 2 * REACH - 0.7)];

  /** @param {Partial<typeof state>} change */
  function set(change) {
    Object.assign(state, change);
    update();
  }

  /** @param {number} f */
  const tryScore = (f) => set({ score: clamp(Math.round(20 * f) / 20, -3, 3) });

  figure.suggest(
    "Move η through ½ under each loss, and watch the lowest point. Then drag the ring to a score " +
      "of the wrong sign, and see by how much its expected loss and its error exceed the least possible.",
  );
  const view = { centre: [0, REACH - 0.45], size: [2 * REACH, 2 * REACH] };
  plane.frame(view, settings.axis_labels ?? ["score f", "expected loss"]);
  figure.legend.append(...swatches({ boundary: "the sum of both", ring: "your score" }));
  figure.controls.append(
    choice(
      "Loss",
      Object.keys(LOSSES).map((name) => [name, name]),
      state.name,
      (name) => set({ name }),
    ),
    slider("Probability η", ETAS, state.eta, (eta) => set({ eta })),
  );
  plane.handles.set([
    {
      name: () => `Your score, ${number(state.score)}`,
      at: grip,
      move: ([f]) => tryScore(f),
      nudge: ([right, up]) => tryScore(state.score + 0.1 * (right + up)),
    },
  ]);
  update();
});

/** @param {Loss} loss @param {number} eta */
function aimChart({ aim }, eta) {
  const layout = {
    title: "The best score against η",
    x: { range: [0, 1], ticks: [0, 0.5, 1], name: "η" },
    y: { range: [-REACH, REACH], ticks: [-3, 0, 3] },
  };
  return chart(layout, (pixel) => {
    const place = (/** @type {number} */ share) => pixel(share, aim(share));
    return [
      polyline("curve", evenly(0.05, 0.95, 450).map(place)),
      path("dot second", SHAPES.circle(place(eta), 4.5)),
    ];
  });
}
