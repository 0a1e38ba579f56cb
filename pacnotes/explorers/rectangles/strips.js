// The strips of the proof, as in pacnotes.strips.

const float = new Float64Array(1);
const bits = new BigInt64Array(float.buffer);

/** The position of a float among all floats, counted from zero. */
function rank(number) {
  float[0] = Math.abs(number);
  return number < 0 ? -bits[0] : bits[0];
}

function floatAt(position) {
  bits[0] = position < 0n ? -position : position;
  return position < 0n ? -float[0] : float[0];
}

/** Along each side, the narrowest closed strip with at least this mass. The target has as much. */
export function narrowestStrips(target, distribution, mass) {
  return target.map((outer, side) => {
    const inner = side ^ 1;
    const stripTo = (position) => target.with(inner, floatAt(position));
    // Bisecting by rank ends exactly on an atom, such as the dry days.
    let [light, heavy] = [rank(outer) + (side < inner ? -1n : 1n), rank(target[inner])];
    while (heavy - light > 1n || light - heavy > 1n) {
      const middle = (light + heavy) >> 1n;
      if (distribution.mass(stripTo(middle)) >= mass) heavy = middle;
      else light = middle;
    }
    return stripTo(heavy);
  });
}
