// The look of the book's chapters, and of the handouts that share it.

#import "common.typ": *

// A line is as long on one size of paper as on the other.
#let margin = (a4: 31mm, us-letter: 33.95mm).at(course.paper)

#let pages(title, body, date: none) = {
  show: described.with(title, date: date)
  set page(paper: course.paper, margin: (x: margin, top: 27mm, bottom: 25mm))
  set text(font: serif, size: 10.5pt, lang: "en", costs: (runt: 200%, hyphenation: 150%, widow: 300%, orphan: 300%))
  set par(justify: true, leading: 0.62em, spacing: 1.15em)
  set list(indent: 0.6em, spacing: 0.8em)
  set enum(indent: 0.6em, spacing: 0.8em, numbering: "1.a.i.")
  set place(clearance: 1.6em)
  show math.equation: set text(weight: 400)
  show raw: set text(size: 8.4pt)
  show raw.where(block: true): set text(size: 7.6pt)
  show link: set text(fill: navy)
  show link: it => if type(it.dest) == label and is-first-pass() { it.body } else { it }
  show heading: set text(font: sans, fill: navy, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(depth: 2): set text(size: 12.5pt)
  show heading.where(depth: 2): set block(above: 1.7em, below: 0.85em)
  show heading.where(depth: 3): set text(size: 10.5pt)
  show heading.where(depth: 3): set block(above: 1.5em, below: 0.85em)
  body
  the-end
  fail-on-faults
}

// Typst can leave a footnote on the page before its mark, when a figure floats between them.
#let spelled-out(address) = [ (#text(size: 0.88em, link(address)))]

// Typst's own `footnote(name)` fails if the first mark is in a table's heading, which is repeated.
#let noted-again(name) = h(0pt, weak: true) + context {
  let place = query(name).first().location()
  link(place, super(str(counter(footnote).at(place).first())))
}

// Where a link's own words lead: to a page of the book, or to an address on the site.
#let locator(site, places, page-of) = key => {
  if page-of(key) != none [ (#page-of(key))] else if key not in places and site != "" { spelled-out(site + key) }
}

#let running(left, right) = {
  set text(font: sans, size: 8pt, fill: muted)
  set par(justify: false)
  // A screen reader passes over a page's head, so it may hold no link.
  show link: it => it.body
  show <once>: none
  let sides = grid(columns: (auto, 1fr, auto), column-gutter: 1em, align: (start + bottom, auto, end + bottom), left, none, right)
  block(width: 100%, stroke: (bottom: 0.4pt + faint), inset: (bottom: 0.6em), sides)
}

#let folio = context align(center, text(font: sans, size: 8.5pt, fill: muted, counter(page).display()))

#let called(number) = if number.match(regex("\d")) == none [Appendix #number] else [Lecture #number]

// The few words above a title.
#let kicker(words) = text(font: sans, size: 11pt, tracking: 0.06em, fill: orange, upper(words))

#let title-block(number, title, size, beside: none) = block(below: 1.8em, width: 100%, {
  set text(font: sans, fill: navy, hyphenate: false)
  set par(justify: false, leading: 0.4em)
  let words = {
    if number != "" { block(below: 1em, kicker(called(number))) }
    block(text(size: size, weight: "bold", title))
  }
  block(below: 1.1em, if beside == none { words } else { grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, words, beside) })
  line(length: 100%, stroke: 0.8pt + navy)
})

// The title floats, so that no figure can rise above it.
#let opening(number, title, size, mark, drop, beside: none, below: none, scope: "column") = place(top, float: true, scope: scope, clearance: 1.8em, block(width: 100%, {
  show heading: _ => title-block(number, title, size, beside: beside)
  mark
  v(drop)
  heading(depth: 1, if number == "" { title } else [#number. #title])
  below
}))

#let chapter(number, title, mark: none) = pagebreak(weak: true) + opening(number, title, 23pt, mark, 10mm)

#let lecture(number, title, mark: none) = opening(number, title, 19pt, mark, 0mm, beside: logo(11mm))

#let section(level, title) = heading(depth: level, outlined: level == 2, bookmarked: true, title)

#let handout(name, title, body) = pages(title, {
  set page(numbering: "1", footer: folio, header: context {
    running(name, if here().page() > 1 { title } else { course.byline })
  })
  body
})

#let statement(kind, label, title, note, body, is-long: false, answers: ()) = {
  let note = (note, ..answers).filter(each => each != none).join[ · ]
  let (colour, is-asked) = (colour-of(kind), kind in ("exercise", "question"))
  let framed = block.with(
    width: 100%,
    fill: if not is-asked { colour.lighten(95%) },
    stroke: (left: (paint: colour, thickness: 1.6pt, dash: if kind == "false-claim" { "dashed" })),
    inset: (left: 0.9em, right: 0.8em, y: if is-asked { 0.35em } else { 0.8em }),
  )
  let whole = {
    block(sticky: true, below: 0.8em, {
      set par(justify: false)
      set text(font: sans, size: 9.5pt)
      let name = text(weight: "bold", fill: colour, label) + if title != none { h(0.7em) + strong(title) }
      let aside = text(size: 8pt, fill: muted, note)
      if answers.any(each => each != none) { grid(columns: (1fr, auto), column-gutter: 1em, name, pad(top: 1pt, aside)) } else {
        name + if note != none { h(1fr) + h(0.7em) + box(aside) }
      }
    })
    body
  }
  framed(breakable: is-long, whole)
}

#let proof(body, ends-in-words) = block(width: 100%, above: 1.1em, below: 1.1em, {
  let end = box(square(size: 0.55em, fill: ink))
  body
  if ends-in-words { sym.wj + box(width: 1fr) + sym.wj + box(width: 0.8em) + sym.wj + end } else { place(bottom + right, end) }
})

#let checked(body) = block(above: 0.9em, below: 1.3em, breakable: false, {
  show strong: set text(font: sans, size: 8pt, fill: green)
  text(size: 9pt, fill: muted, body)
})

#let aside(title, body, is-long: false) = {
  let whole = {
    block(sticky: true, below: 0.7em, text(font: sans, size: 9pt, weight: "bold", fill: orange, title))
    text(size: 9.8pt, body)
  }
  block(width: 100%, stroke: 0.5pt + faint, radius: 2pt, inset: 0.85em, breakable: is-long, whole)
}

#let panels(images) = layout(room => {
  let (sizes, gap) = (images.map(measure), 8pt)
  let across = if images.len() > 1 and sizes.first().width < room.width * 0.7 { 2 } else { 1 }
  let widest = calc.max(..sizes.map(each => each.width))
  let tallest = calc.max(..sizes.map(each => each.height))
  // At this scale a figure's words are a little smaller than the text.
  let factor = calc.min(0.77, (room.width - gap * (across - 1)) / across / widest, page.height * 0.7 / tallest)
  let scaled = images.map(each => box(scale(factor * 100%, reflow: true, each)))
  block(width: 100%, for row in scaled.chunks(across) { align(center, row.join(h(gap))) })
})

#let exhibit(body, caption, caption-lines: 0, is-table: false, floats: none, explorer: none) = {
  let caption = block(inset: (x: 1.2em), sticky: is-table, width: 100%, {
    set align(left)
    set text(size: 9.3pt)
    caption
    if explorer != none [ This figure is interactive at #link(explorer).]
  })
  let framed = block.with(width: 100%, above: 1.4em, below: 1.4em)
  if is-table { return framed(caption + text(size: 9.5pt, body)) }
  context {
    let height = measure(body, width: page.width - 2 * margin).height
    let is-long = is-too-tall(height + caption-lines * 13pt)
    let whole = framed(breakable: is-long, align(left, body) + caption)
    // A low figure stays where it is, since at worst it leaves a small gap.
    if floats != none and not is-long and height >= 42mm { place(floats, float: true, whole) } else { whole }
  }
}

#let any-table = tabulated
#let tabulated(..table) = text(size: 9.5pt, any-table(..table))

#let entries(narrow: false, is-long: false, ..items) = {
  set text(size: if narrow { 9.3pt } else { 9.8pt })
  for (term, ..meanings) in items.pos() {
    block(breakable: is-long, below: 0.9em, inset: (left: 1.4em), {
      h(-1.4em) + text(font: sans, size: 8.8pt, weight: "bold", term) + h(0.8em) + meanings.join(parbreak())
    })
  }
}

#let bounds(head, rest, ..options) = {
  set text(size: 8.8pt)
  set par(justify: false, leading: 0.52em)
  table(
    columns: (21%, 35%, 44%),
    inset: (x: 0.5em, y: 0.55em),
    stroke: (x, y) => (top: if y < 2 { 0.6pt + ink } else { 0.4pt + faint }, bottom: 0.6pt + ink),
    table.header(repeat: may-repeat(head), ..celled(head, top)),
    ..celled(rest, top),
  )
}

#let answers-to(title) = {
  show heading: set text(size: 11pt)
  heading(depth: 2, outlined: false, bookmarked: true, title)
}

#let answer(label, body, runs-in: false) = block(width: 100%, above: if runs-in { 0.9em } else { 1.3em }, {
  set text(size: 9.6pt)
  let label = text(font: sans, size: 8.6pt, weight: "bold", label)
  if runs-in {
    set par(hanging-indent: 1.4em)
    label + h(0.8em) + body + parbreak()
  } else {
    block(sticky: true, below: 0.75em, label)
    body
  }
})

#let hints(body, is-long) = {
  v(1fr)
  block(breakable: is-long, above: 2em, {
    divider()
    text(font: sans, weight: "bold", fill: navy)[Hints]
    text(size: 9.3pt, body)
  })
}
