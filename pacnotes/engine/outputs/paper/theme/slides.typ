// A 16:9 deck.

#import "common.typ": *

// A slide takes the first of these at which it fits: a size of type, and more space between steps.
#let settings = ((24pt, 14pt), (24pt, 0pt), (22pt, 0pt), (20pt, 0pt), (18pt, 0pt)).map(((size, gap)) => (size: size, gap: gap))
// Words may not squeeze a figure below this scale, which can be read from the back of a room.
#let least-scale = 1.25
#let margin = (x: 16mm, top: 11mm, bottom: 17mm)
#let width = 297mm - 2 * margin.x
// The words beside a picture, and the room between them and it.
#let (column, gutter) = (width * 0.33, 18pt)
#let between-pictures = 16pt
#let below-title = 8mm
// From the foot of the words to the baseline of the small print.
#let foot = 10.5mm

// Nothing on a slide asks where it stands, since Typst would then set it twice.
#let deck(title, body) = {
  show: described.with(title)
  set text(font: sans, size: 24pt, fill: ink, lang: "en", costs: (runt: 300%))
  set page(paper: "presentation-16-9", margin: margin)
  set par(linebreaks: "optimized", leading: 0.55em, spacing: 1.15em)
  set list(spacing: 1em, marker: text(fill: orange)[•])
  set enum(spacing: 1em, numbering: n => text(fill: orange, weight: "bold")[#n.])
  show heading: it => it.body
  show math.equation: set text(size: 1.08em)
  show math.equation.where(block: false): box
  body
  fail-on-faults
}

// A statement may be shown twice, so nothing here has an address, and every link leads to the site.
#let mark(key, on: none) = on
#let link-to-site = linker
#let linker(site, places) = link-to-site(site, (:))

#let spelled-out(address) = none
#let locator(..book) = spelled-out
// No formula is broken here, and one inside another would be enlarged twice.
#let unbroken(side) = side.body
#let untestable(reason) = none
#let tabulated = tabulated.with(least: 0.7)
#let panels(images) = align(center, images.map(box).join())
#let exhibit(body, caption, ..options) = body
#let section(level, title) = block(text(weight: "bold", fill: navy, title))

// A screen reader passes over this: it has heard it, or soon will. It may hold no link.
#let silent(body) = {
  show link: it => it.body
  pdf.artifact(body)
}
#let spoken-if(is-new, body) = if is-new { body } else { silent(body) }

// A step is seen from its own click on, and heard at that click alone.
#let at-click(shown, step, body) = spoken-if(step == shown, if step > shown { hide(body) } else { body })

// It stands in the margin, but is not the page's footer, which may hold no link.
#let footline(lecture, corner, number) = place(bottom, dy: foot, {
  set text(size: 11pt, fill: muted)
  let titles = (course.title, box(lecture)).filter(each => each != "").join[ · ]
  grid(columns: (1fr, auto, auto), gutter: 6mm, align: bottom, silent(titles), corner, silent(str(number)))
})

// Those of a later step keep their room.
#let footnotes(notes, shown) = if notes.flatten() != () {
  set text(size: 14pt, fill: muted)
  block(above: 0pt, inset: (top: 1em), for (step, own) in notes.enumerate() {
    for note in own { block(spacing: 0.7em, at-click(shown, step, note)) }
  })
}

// A slide may have no title, but a heading may not be empty.
#let headline(size, title, bookmarked: false) = if title != [] {
  show heading: set text(size: size, fill: navy)
  heading(bookmarked: bookmarked, title)
}

#let identity = {
  let names = text(size: 16pt, fill: muted, strong(course.title) + if course.byline != "" { linebreak() + course.byline })
  let parts = (logo(16mm), names).filter(each => each != none)
  grid(columns: parts.len(), gutter: 5mm, align: horizon, ..parts)
}

#let cover(number, title, question, notes, fault) = page(margin: margin + (bottom: margin.top), layout(room => {
  let whole = block(width: 100%, inset: (x: 10mm), {
    if number != "" { text(size: 20pt, fill: orange, tracking: 0.06em)[LECTURE #number] }
    block(above: 0.8em, below: 1em, headline(38pt, title, bookmarked: true))
    line(length: 100%, stroke: 1.5pt + orange)
    text(size: 25pt, question)
    footnotes(notes, 0)
  })
  let signed = block(inset: (x: 10mm), identity)
  let (asked, named) = (whole, signed).map(each => measure(each, width: room.width).height)
  if asked > room.height { report(fault) }
  // A very long question keeps its room, and the course's name shrinks.
  let factor = calc.clamp((room.height - asked) / calc.max(named, 1pt), 0.3, 1)
  block(height: room.height - named * factor, below: 0pt, align(horizon, whole))
  place(bottom, scale(factor * 100%, origin: bottom + left, signed))
}))

#let statement(kind, label, title, note, body, ..options) = {
  let colour = colour-of(kind)
  block(width: 100%, fill: colour.lighten(94%), stroke: (left: 4pt + colour), inset: 0.75em, {
    set par(spacing: 0.85em)
    set list(spacing: 0.75em)
    set enum(spacing: 0.75em)
    block(below: 0.85em, text(weight: "bold", fill: colour, label) + h(0.7em) + strong(title))
    body
    if note != none { align(right, text(size: 0.7em, fill: muted, note)) }
  })
}

#let aside(title, body, ..options) = block(width: 100%, fill: orange.lighten(93%), radius: 4pt, inset: 0.9em, {
  text(weight: "bold", fill: orange, title)
  parbreak()
  body
})

#let entries(..items) = for (term, ..meanings) in items.pos() {
  block(strong(term) + h(0.8em) + meanings.join(parbreak()))
}

// The scale at which the pictures, in a row, are as large as the room allows.
#let fitting(pictures, width, height) = {
  let natural = pictures.map(measure)
  let across = (width - between-pictures * (pictures.len() - 1)) / natural.map(each => each.width).sum()
  calc.min(across, calc.max(height, 1pt) / calc.max(..natural.map(each => each.height)))
}

#let worded-at(setting, steps) = text(size: setting.size, steps.join(parbreak() + v(setting.gap)))

// The largest type at which all the steps fit, and the arrangement with the largest pictures.
#let best(steps, pictures, height) = {
  let needs(setting, width) = if steps == ([],) { 0pt } else { measure(worded-at(setting, steps), width: width).height }
  if pictures == () { return settings.find(each => needs(each, width) <= height) }
  let least = calc.min(least-scale, fitting(pictures, width, height) * 0.95)
  let beside = fitting(pictures, width - column - gutter, height)
  for setting in settings {
    let below = fitting(pictures, width, height - needs(setting, width) - gutter)
    if beside >= calc.max(least, below) and needs(setting, column) <= height { return (..setting, factor: beside, is-beside: true) }
    if below >= least { return (..setting, factor: below, is-beside: false) }
  }
}

#let arranged(plan, steps, pictures, is-new) = {
  let words = worded-at(plan, steps)
  if pictures == () { return words }
  let row = stack(dir: ltr, spacing: between-pictures, ..pictures.map(scale.with(plan.factor * 100%, reflow: true)))
  let row = spoken-if(is-new, align(center, row))
  if plan.is-beside { grid(columns: (1fr, column), gutter: gutter, align: horizon, row, words) } else {
    stack(spacing: gutter, row, align(center, block(align(left, words))))
  }
}

// `stop` names the end of a meeting, if this slide is one.
#let slide(lecture, number, title, steps, notes, pictures, fault, credit: none, explorer: none, stop: none) = context {
  let title = if stop == none { title } else { text(fill: orange, stop) + if title != [] [: #title] }
  // Typst makes a second pass, which takes the plan from the first.
  let name = label("plan " + str(number))
  let plan = if query(name) != () { query(name).first().value } else {
    let used = margin.top + margin.bottom + below-title + measure(headline(28pt, title), width: width).height
    used += measure(footnotes(notes, 0), width: width).height
    best(steps, pictures, page.height - used - 0.1pt)
  }
  let corner = [#(if explorer != none { link(explorer) }, credit).filter(each => each != none).join[ · ]]
  set page(fill: orange.lighten(93%)) if stop != none
  for shown in range(steps.len()) {
    let (is-new, parts) = (shown == 0, steps.enumerate().map(each => at-click(shown, ..each)))
    page({
      block(below: 0pt, spoken-if(is-new, headline(28pt, title, bookmarked: is-new)))
      v(below-title) + v(2fr)
      block(width: 100%, spacing: 0pt, breakable: false, if plan == none { report(fault) } else { arranged(plan, parts, pictures, is-new) })
      v(3fr)
      [#metadata(plan)#name]
      footnotes(notes, shown)
      footline(lecture, spoken-if(is-new, corner), number)
    })
  }
}
