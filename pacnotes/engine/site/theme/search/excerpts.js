// The part of a passage that is shown in the list of results.

import { WORD } from "./words.js";

const LENGTH = 220;
// How far before the first word that was found the excerpt may start.
const LEAD = 110;

/** The stretch with the most of the wanted words. `wantedIn` gives those that a word stands for. */
export function excerpt(text, wantedIn) {
  const hits = [...text.matchAll(WORD)].filter(([word]) => wantedIn(word).length);
  const variety = ({ index: start }) => {
    const near = hits.filter(({ index }) => index >= start && index < start + LENGTH - LEAD);
    return new Set(near.flatMap(([word]) => wantedIn(word))).size;
  };
  const varieties = hits.map(variety);
  const first = hits[varieties.indexOf(Math.max(...varieties))]?.index ?? 0;
  const [start, isSentence] = startBefore(text, first);
  const end = text.indexOf(" ", start + LENGTH);
  return (isSentence ? "" : "… ") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}

function startBefore(text, place) {
  if (place <= LEAD) return [0, true];
  const lead = text.slice(place - LEAD, place);
  const stop = lead.search(/[.?!] /);
  return [place - LEAD + (stop < 0 ? lead.indexOf(" ") + 1 : stop + 2), stop >= 0];
}
