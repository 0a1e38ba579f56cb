// What this browser remembers of the reader, by each page's path in the site. Nothing is sent.

export const SITE = new URL("../../", import.meta.url);
// Sites on one host share their storage.
const KEY = `pacnotes:${SITE.pathname}`;

// Where storage is blocked or full, this lasts as long as the page.
let unsaved = null;

const isObject = (value) => typeof value === "object" && value !== null;
const isText = (value) => typeof value === "string";

/** A page's path in the site, which is the same with or without `index.html`. */
export function pathOf(address) {
  const { pathname } = new URL(address, location.href);
  return pathname.slice(SITE.pathname.length).replace(/(^|\/)index\.html$/, "$1");
}

/** The entries of a stored object that pass the test, since anything may have been stored. */
function sound(stored, test) {
  return Object.entries(isObject(stored) ? stored : {}).filter(([, value]) => test(value));
}

function read() {
  try {
    return JSON.parse(unsaved ?? localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function write(name, path, value) {
  // Another tab may have written since this one last read.
  const all = { places: places(), answers: Object.fromEntries(sound(read()?.answers, isObject)) };
  // The latest comes last.
  delete all[name][path];
  if (value) all[name][path] = value;
  const text = JSON.stringify(all);
  try {
    localStorage.setItem(KEY, text);
    unsaved = null;
  } catch {
    unsaved = text;
  }
}

/** Where the reader stopped on each page: an `anchor`, its `section` and the page's `title`. */
export function places() {
  const isPlace = (place) => [place?.anchor, place?.section, place?.title].every(isText);
  return Object.fromEntries(sound(read()?.places, isPlace));
}

/** For each question that was answered, the words of the choices taken, in the order taken. */
export function answers(path) {
  const areChoices = (choices) => Array.isArray(choices) && choices.every(isText);
  return new Map(sound(read()?.answers?.[path], areChoices));
}

export function keepPlace(path, place) {
  write("places", path, place);
}

export function keepAnswers(path, taken) {
  write("answers", path, taken.size ? Object.fromEntries(taken) : null);
}

export function forget() {
  unsaved = null;
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Then nothing was stored.
  }
}
