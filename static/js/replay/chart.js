// A small line chart of two players. What the replay has not reached yet is drawn faintly.

import { element } from "../table/dom.js";

/** @typedef {{name: string, values: number[], reached: number}} Series `reached` is an index. */

const [WIDTH, HEIGHT] = [320, 112];
const PLOT = { left: 30, right: 308, top: 8, bottom: 92 };
const MOST_TICKS = 10;
const MOST_DOTS = 30;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Series[]} series By seat. One with no values is left out.
 * @param {number | null} mark A level worth a line of its own: the target, or the knock limit.
 * @param {string} markName
 */
export function chart(series, mark, markName) {
  const last = Math.max(1, ...series.map(({ values }) => values.length - 1));
  const most = Math.max(1, ...series.flatMap(({ values }) => values));
  // A mark far above them would flatten the lines.
  const isMarked = mark !== null && mark <= most * 4;
  const highest = isMarked ? Math.max(mark, most) : most;
  /** @param {number} index */
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / last;
  /** @param {number} value */
  const y = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * value) / highest;
  /** @param {number[]} values */
  const points = (values) => values.map((value, index) => `${x(index)},${y(value)}`).join(" ");

  const drawn = series.filter(({ values }) => values.length);
  const label = drawn.map(({ name, values }) => `${name}: ${values.join(", ")}.`).join(" ");
  const svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  for (const level of new Set([isMarked ? mark : 0, 0, highest])) {
    const line = { x1: PLOT.left, x2: PLOT.right, y1: y(level), y2: y(level) };
    svg.append(shape("line", { ...line, class: level === mark ? "mark" : "grid" }));
    if (level === mark || mark === null || Math.abs(y(level) - y(mark)) > 11)
      svg.append(
        shape("text", { x: PLOT.left - 6, y: y(level) + 4, "text-anchor": "end" }, `${level}`),
      );
  }
  for (let index = 0; index <= last; index += Math.ceil(last / MOST_TICKS))
    svg.append(shape("text", { x: x(index), y: HEIGHT - 4, "text-anchor": "middle" }, `${index}`));

  const legend = element("figcaption", "");
  for (const [seat, { name, values, reached }] of series.entries()) {
    if (!values.length) continue;
    const past = values.slice(0, reached + 1);
    const dots = past.flatMap((value, index) => {
      if (index !== reached && last > MOST_DOTS) return [];
      return shape("circle", { cx: x(index), cy: y(value), r: index === reached ? 4.5 : 2 });
    });
    const whole = shape("polyline", { points: points(values), class: "whole" });
    svg.append(
      shape(
        "g",
        { class: `seat-${seat}` },
        whole,
        shape("polyline", { points: points(past) }),
        ...dots,
      ),
    );
    legend.append(
      element(
        "span",
        `key seat-${seat}`,
        element("bdi", "", name),
        element("b", "", `${values[reached]}`),
      ),
    );
  }
  if (isMarked) legend.append(element("span", "key mark", markName));
  return element("figure", "chart", legend, svg);
}
