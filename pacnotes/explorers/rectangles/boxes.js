// Closed rectangles, as [left, right, bottom, top]. One whose sides cross is empty.

export const SIDES = ["left", "right", "bottom", "top"];

export const isEmpty = (box) => box[0] > box[1] || box[2] > box[3];

export const contains = (box, point) =>
  box[0] <= point[0] && point[0] <= box[1] && box[2] <= point[1] && point[1] <= box[3];

/** The smallest rectangle around the points that the target labels positive. */
export function tightestFit(points, target) {
  const fit = [Infinity, -Infinity, Infinity, -Infinity];
  for (const point of points) {
    if (!contains(target, point)) continue;
    fit[0] = Math.min(fit[0], point[0]);
    fit[1] = Math.max(fit[1], point[0]);
    fit[2] = Math.min(fit[2], point[1]);
    fit[3] = Math.max(fit[3], point[1]);
  }
  return fit;
}
