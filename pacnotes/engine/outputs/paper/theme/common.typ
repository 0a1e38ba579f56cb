// What the book and the slides share.

#let ink = rgb("#1f2328")
#let muted = rgb("#59616a")
#let faint = rgb("#d0d5da")
#let navy = rgb("#17375e")
#let orange = rgb("#a84d00")
#let green = rgb("#00695c")
#let sans = ("Pacnotes Sans", "Libertinus Serif")
#let serif = "New Computer Modern"
#let mono = "DejaVu Sans Mono"

// Whose course it is: `title`, `description`, `author`, `institution`, `term`, `licence`, `notice`
// and `url`, each of which may be "". `byline` is the author, institution and term in one line, and
// `paper` is the size of a page.
#let course = json("/course.json")

// On the colour of the site's header, where a white logo shows too. It is none if there is no logo.
#let logo(height) = if course.has-logo {
  let drawn = image(bytes(json("/logo.json")), height: height * 0.76)
  pdf.artifact(box(fill: navy, radius: height * 0.12, inset: height * 0.12, layout(_ => {
    let excess = measure(drawn).width / (4 * height)
    if excess > 1 { scale(100% / excess, reflow: true, drawn) } else { drawn }
  })))
}

// The PDF's metadata. A template starts with `show: described.with(title)`.
#let described(title, body, date: none) = {
  let given(..texts) = texts.pos().filter(each => each != "")
  let about = if title == course.title { course.description } else { course.title }
  set document(
    title: title,
    author: given(course.author),
    description: given(about, course.institution, course.term).join(" · "),
    date: date,
  )
  body
}

#let colour-of(kind) = (
  definition: green,
  exercise: rgb("#6a35a0"),
  question: orange,
  false-claim: rgb("#b71c1c"),
  remark: muted,
  example: muted,
  algorithm: muted,
).at(kind, default: navy)

#let mark(key, on: metadata(none)) = [#on#label("/" + key)]

// The contents and a page's head repeat a heading, but not its footnotes or the places in it.
#let once(body) = [#context body<once>]

// Typst lays a document out again until nothing moves, and redoes whatever asked where something
// stands. In the first pass it knows of no place. Whatever needs one must take its room all the
// same, or every page would move, and every paragraph with a link be set a third time.
#let is-first-pass() = query(<end>) == ()
#let the-end = [#metadata(none)<end>]

// What does not fit is collected, so that one run reports it all.
#let report(fault) = [#metadata(fault)<fault>]
#let fail-on-faults = context {
  let faults = query(<fault>).map(each => each.value).dedup()
  assert(faults == (), message: "faults: " + json.encode(faults, pretty: false))
}

#let boxed(body) = box(stroke: 0.5pt, inset: (x: 0.25em), outset: (y: 0.3em), body)
#let unbroken = box
#let divider(ink: faint, ground: none) = line(length: 100%, stroke: 0.5pt + if ground == none { ink } else { ground })
#let quoted(body) = pad(x: 1.5em, body)
#let smaller = text.with(size: 0.85em)
#let centred = align.with(center)
#let sans-serif = text.with(font: sans, size: 0.9em)
#let typed = text.with(font: mono, size: 0.8em)
#let choices = enum.with(numbering: "(a)")
#let status(body) = text(size: 0.88em, fill: muted, body)
#let untestable = status
#let coloured(body, ink: none, ground: none, is-block: false) = {
  set text(fill: ink) if ink != none
  if ground == none { body } else if is-block { block(width: 100%, fill: ground, outset: 0.25em, body) } else {
    // A highlight passes over formulas.
    show math.equation.where(block: false): box.with(fill: ground, outset: (y: 0.25em))
    highlight(fill: ground, body)
  }
}
#let highlighted = coloured.with(ground: rgb("#fffd11a1"))
#let kept-together(body) = block(width: 100%, breakable: false, body)
#let minor-heading(title) = block(sticky: true, sans-serif(strong(title)))
// Typst's own `par` would drop a picture or a display that the words hold.
#let leading-in(body) = block(width: 100%, sticky: true, body + parbreak())

// What is taller than this cannot be kept on one page. It needs a context.
#let is-too-tall(height) = height > page.height * 0.81

// A line can end at any space that has a width. A character of no width would spoil a search.
#let anywhere(body) = {
  show text: it => if it.text.clusters().len() > 1 { it.text.clusters().map(text).join() } else { it + h(0.001pt) }
  body
}

#let wrapping(word) = box(layout(room => if measure(word).width > room.width { anywhere(word) } else { word }))

// Styled words in a formula, and the room below one of its lines.
#let worded(body) = box(text(font: serif, body))
#let strut(depth) = box(height: depth + 0.25em, baseline: depth + 0.25em)

// What a screen reader says for the formula in `body`.
#let spoken(words, body) = {
  set math.equation(alt: words)
  body
}

// The label makes it a stranger to the one that is set, so that the next pass need not measure it.
#let size-of(formula) = measure([#formula<measured>])

// The first of its `forms` that fits is set, or else the last, which is as it was typed.
// Each takes the space on either side, which moves an equation's number to the margin.
#let displayed(forms, too-wide, too-tall, marks, tagged: false) = layout(room => {
  let formula = forms.slice(0, -1).find(each => size-of(each(0pt)).width < room.width)
  if formula == none { formula = forms.last() }
  let size = size-of(formula(0pt))
  let spare = room.width - size.width
  if is-too-tall(size.height) { report(too-tall) }
  if spare < -0.5pt { report(too-wide) }
  block(width: 100%, marks + formula(if tagged { calc.max(spare / 2, 0pt) } else { 0pt }))
})

// Each line is an equation of its own, with its cells padded to the widths of the columns.
#let long-display(lines, words, too-wide, marks, tagged) = layout(room => {
  // Otherwise a cell would reach into the space between lines of text.
  set par(leading: 0pt)
  let widths = lines(0pt).map(line => line.map(((_, cell)) => measure(cell).width))
  let columns = range(calc.max(..widths.map(array.len))).map(n => calc.max(..widths.map(line => line.at(n, default: 0pt))))
  let spare = room.width - columns.sum()
  if spare < -0.5pt { report(too-wide) }
  for (y, line) in lines(if tagged { calc.max(spare / 2 - 0.01pt, 0pt) } else { 0pt }).enumerate() {
    let cells = for (x, (side, cell)) in line.enumerate() {
      let free = columns.at(x) - widths.at(y).at(x)
      let before = if side == left { 0pt } else if side == right { free } else { free / 2 }
      h(before) + box(cell) + h(free - before)
    }
    let whole = math.equation(block: true, alt: words.at(y), cells + h(columns.slice(line.len()).sum(default: 0pt)))
    block(width: 100%, spacing: 0.7em, breakable: false, sticky: y in (0, widths.len() - 2), marks.at(y) + whole)
  }
})

#let in-one-line(formula, fault) = context {
  if measure(formula).width > page.width * 0.68 { report(fault) }
}

// A line is broken anywhere if it holds a word that is wider than the room.
#let code-block(code, language) = {
  let whole = align(left, raw(code, block: true, lang: language))
  if not code.contains(regex("\S{24}")) { return whole }
  layout(room => {
    let fitting = calc.min(room.width, page.width) / measure(raw("x", block: true)).width
    show raw.line: it => if it.text.split().any(word => word.clusters().len() > fitting) { anywhere(it) } else { it }
    whole
  })
}

// Code has a language, and what it prints has none.
#let listing(code, language, has-output: false) = block(
  width: 100%,
  fill: if language != none { luma(247) },
  stroke: if language == none { (left: 1.5pt + faint) },
  sticky: has-output,
  inset: 0.7em,
  breakable: code.split("\n").len() > 14 or code.len() > 1500,
  code-block(code, language),
)

// A cell is a dictionary of its body and its options.
#let celled(cells, level) = cells.map(((body, align, has-link, ..options)) => table.cell(body, align: align + level, ..options))

// A screen reader passes over a heading that is repeated, so that may hold no link.
#let may-repeat(head) = not head.any(each => each.has-link)

#let rows-in(cells) = calc.max(..cells.map(each => each.y + each.rowspan))

#let ruled(head, rest, columns) = table(
  columns: columns,
  inset: (x: 0.5em, y: 0.42em),
  stroke: none,
  table.hline(y: 0, stroke: 0.8pt + ink),
  ..if head != () { (table.header(repeat: may-repeat(head), ..celled(head, bottom), table.hline(y: rows-in(head), stroke: 0.4pt + ink)),) },
  ..celled(rest, top),
  table.hline(y: rows-in(head + rest), stroke: 0.8pt + ink),
)

// A column that must wrap is never narrower than its `least`, and the rest is shared by need.
#let wrapped(head, rest, unbreakable, fault, room) = {
  let inset = 0.5em.to-absolute()
  let widest(items) = calc.max(0pt, ..items.map(each => measure(each).width)) + 2 * inset + 0.1pt
  let natural = range(unbreakable.len()).map(n => {
    let own = (head + rest).filter(each => each.x <= n and n < each.x + each.colspan)
    calc.max(2 * inset, ..own.map(each => widest((each.body,)) / each.colspan))
  })
  let least = unbreakable.zip(natural).map(((items, most)) => calc.min(widest(items.flatten()), most))
  if least.sum() > room.width {
    // Long names must be broken too.
    least = unbreakable.zip(least).map((((firm, _), whole)) => calc.min(calc.max(widest(firm), 16 * inset), whole))
  }
  let spare = room.width - least.sum()
  if spare < 0pt { report(fault) }
  // Each column gets up to an equal share, so that short ones stay on one line.
  let wants = natural.zip(least).map(((most, low)) => most - low)
  let (share, left) = (0pt, calc.max(spare, 0pt))
  for (n, want) in wants.sorted().enumerate() {
    share = left / (wants.len() - n)
    if want > share { break }
    left -= want
  }
  ruled(head, rest, least.zip(wants).map(((low, want)) => low + calc.min(want, share)))
}

// A table that is a little too wide is set smaller, down to the `least` scale, before it wraps.
#let tabulated(head, rest, unbreakable, fault, caption: none, least: 0.88) = {
  set par(justify: false, leading: 0.5em)
  set text(hyphenate: false)
  let natural = ruled(head, rest, unbreakable.len())
  if caption != none { block(width: 100%, sticky: true, below: 0.7em, align(center, caption)) }
  layout(room => {
    let size = measure(natural)
    let ratio = room.width / size.width
    let fitted = if ratio >= 1 { natural } else if ratio >= least { text(size: ratio * 0.98em, natural) } else {
      wrapped(head, rest, unbreakable, fault, room)
    }
    let is-long = rows-in(head + rest) > 12 or is-too-tall(if ratio >= least { size.height } else { measure(fitted, width: room.width).height })
    block(width: 100%, breakable: is-long, align(center, fitted))
  })
}

// It keeps its shape, and stays within the page.
#let picture(image, ground, width: auto, height: auto) = layout(room => {
  let (natural, full) = (measure(image), calc.min(room.width, page.width))
  let wanted = if type(width) == ratio { width * full / natural.width } else if width != auto { width / natural.width } else if type(height) == length { height / natural.height } else { 1 }
  scale(calc.min(wanted, full / natural.width, page.height * 0.7 / natural.height) * 100%, reflow: true, block(fill: ground, image))
})

// As the page itself shows it, in Roman or in Arabic. It needs a context.
#let page-number(place) = numbering(place.page-numbering(), ..counter(page).at(place))

// The page on which a place falls, for a reader who cannot follow a link.
#let pager(places) = (key, what: none, otherwise: none) => if key not in places { otherwise } else {
  let place = label("/" + key)
  link(place, [#if what != none [#what~]p.~#context if is-first-pass() [000] else { page-number(locate(place)) }])
}

// A link stays inside the document if it can, and otherwise leads to the site, if that is known.
#let linker(site, places) = (key, body) => {
  if key in places { link(label("/" + key), body) } else if site != "" { link(site + key, body) } else { body }
}
