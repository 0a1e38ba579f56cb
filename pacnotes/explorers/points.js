// Named points on a grid.

export const same = (a, b) => a.every((value, axis) => value === b[axis]);
export const place = (at) => (at.length === 1 ? String(at[0]) : `(${at.join(", ")})`);
export const inPlane = ([x, y = 0]) => [x, y];

/** The place on the grid that is farthest from every point and from the edges. */
export function roomiest(taken, d, most) {
  const ticks = Array.from({ length: most + 1 }, (_, tick) => tick);
  const places = ticks.flatMap((x) => (d === 1 ? [[x]] : ticks.map((y) => [x, y])));
  const room = (at) =>
    Math.min(
      ...at.flatMap((value) => [value + 1, most + 1 - value]),
      ...taken.map((other) => Math.hypot(...at.map((value, axis) => value - other[axis]))),
    );
  return places.reduce((best, at) => (room(at) > room(best) ? at : best));
}

/** As the address holds them: "A1.2_B3.7" in the plane, and "A1_B4" on the line. */
export const writePoints = (points) => points.map(({ name, at }) => name + at.join(".")).join("_");

/** Points with `d` coordinates up to `most`, whose names differ and are in order, or else null. */
export function parsePoints(text, { d, most, names }) {
  const points = (text ? text.split("_") : []).map((part) => ({
    name: part[0],
    at: part.slice(1).split(".").map((digits) => (/^\d+$/.test(digits) ? Number(digits) : NaN)),
  }));
  const rank = (point) => names.indexOf(point?.name);
  const isGood = (point, i) =>
    rank(point) > rank(points[i - 1]) && point.at.length === d && point.at.every((x) => x <= most);
  return points.every(isGood) ? points : null;
}

/** As the address holds them: "1101". */
export const writeLabels = (points) => points.map(({ label }) => label).join("");

/** Gives the points the labels that the address has under this name, if it has good ones. */
export function readLabels(address, name, points) {
  const parse = (text) => (text.length === points.length && /^[01]*$/.test(text) ? [...text] : null);
  address.read(name, parse)?.forEach((digit, i) => (points[i].label = Number(digit)));
}
