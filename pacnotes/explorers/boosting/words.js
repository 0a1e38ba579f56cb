// What happened in a round, in a few sentences.

import { percent, significant } from "../format.js";
import { place } from "../points.js";

const COORDINATES = ["x₁", "x₂"];
const NO_EDGE =
  "No stump now has an edge: wherever it cuts, it gets half of the weight wrong, as a coin would. " +
  "Its vote weight would be 0 and nothing would change, so AdaBoost stops. Try moving a point.";

function rule({ feature, threshold, sign }) {
  if (threshold === -Infinity) return `says ${sign > 0 ? "+1" : "−1"} everywhere`;
  return `says +1 where ${COORDINATES[feature]} ${sign > 0 ? ">" : "≤"} ${threshold}`;
}

export function outcome(rounds, run, m) {
  if (!m) return "there are no points.";
  if (!rounds.length) return run.rounds.length ? "no vote yet." : "AdaBoost cannot start.";
  const { mistakes } = rounds.at(-1);
  return `the vote gets ${mistakes || "none"} of ${m} wrong.`;
}

function account({ stump, wrong, error, alpha }) {
  const count = wrong.filter(Boolean).length;
  const chosen = `The best stump ${rule(stump)}.`;
  if (!count) return `${chosen} It makes no mistake, and so is the whole vote.`;
  const [which, grown] = count > 1 ? [`${count} ringed points`, "They now hold"] : ["the ringed point", "It now holds"];
  return `${chosen} It errs on ${which}, of weight ${percent(error)}, so its vote weight is ${significant(alpha)}. ${grown} half of the weight.`;
}

/** Why there is no round after the run's last. */
function ending({ rounds, stopped }) {
  if (stopped === "perfect stump") return "Nothing is left to correct, so AdaBoost stops.";
  if (stopped === "no edge") return NO_EDGE;
  const first = rounds.findIndex(({ mistakes }) => !mistakes) + 1;
  const best = first ? `first got none wrong in round ${first}` : "always got some point wrong";
  return `AdaBoost could go on, but the explorer stops at round ${rounds.length}. The vote ${best}.`;
}

/** The selected point's weight, as a number. */
export function weighing(point) {
  return point ? `The point at ${place(point.at)} has weight ${percent(point.weight)}.` : "";
}

/** `rounds` are those shown, which may be only the start of the `run`. */
export function explanation(rounds, run) {
  if (run.stopped === "no points") return "Add a point to begin.";
  const past = rounds.length ? account(rounds.at(-1)) : "Every point starts with the same weight.";
  if (rounds.length < run.rounds.length) return rounds.length ? past : `${past} Which stump will come first?`;
  return `${past} ${ending(run)}`;
}
