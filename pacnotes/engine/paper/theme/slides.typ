// A 16:9 deck.

#import "common.typ": *

// A slide takes the largest of these at which it fits.
#let sizes = (24pt, 22pt, 20pt, 18pt)
// Words may not squeeze a figure below this scale, which can be read from the back of a room.
#let least-scale = 1.25
#let cover-fault = state("cover-fault")

#let deck(course, title, fault, body) = {
  set document(title: title, date: none)
  set text(font: sans, size: sizes.first(), fill: ink, lang: "en", costs: (runt: 300%))
  set page(paper: "presentation-16-9", margin: (x: 16mm, top: 11mm, bottom: 17mm), footer-descent: 47%, footer: context {
    set text(size: 11pt, fill: muted)
    if here().page() > 1 [#title #h(1fr) #counter("slide").display()] else { course }
  })
  set par(linebreaks: "optimized", leading: 0.55em, spacing: 1.15em)
  set list(spacing: 1em, marker: text(fill: orange)[•])
  set enum(spacing: 1em, numbering: n => text(fill: orange, weight: "bold")[#n.])
  show math.equation: set text(size: 1.08em)
  show math.equation.where(block: false): box
  cover-fault.update(fault)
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

#let cover(number, title, question) = layout(room => {
  let whole = block(width: 100%, inset: (x: 10mm), {
    if number != "" { text(size: 20pt, fill: orange, tracking: 0.06em)[LECTURE #number] }
    block(above: 0.8em, below: 1em, text(size: 38pt, weight: "bold", fill: navy, title))
    line(length: 100%, stroke: 1.5pt + orange)
    text(size: 25pt, question)
  })
  if measure(whole, width: room.width).height > room.height { report(cover-fault.get()) }
  block(height: room.height, align(horizon, whole))
})

#let statement(kind, label, title, note, body, ..options) = {
  let colour = colour-of(kind)
  block(width: 100%, fill: colour.lighten(94%), stroke: (left: 4pt + colour), inset: 0.75em, {
    set par(spacing: 0.95em)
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

// The pictures in a row, as large as the room allows, and their scale.
#let fitted(pictures, width, height) = {
  let (natural, gap) = (pictures.map(measure), 16pt)
  let across = (width - gap * (pictures.len() - 1)) / natural.map(each => each.width).sum()
  let factor = calc.min(across, calc.max(height, 1pt) / calc.max(..natural.map(each => each.height)))
  let row = stack(dir: ltr, spacing: gap, ..pictures.map(scale.with(factor * 100%, reflow: true)))
  (factor, align(center, row))
}

// Each way to lay out a slide, as the scale of its pictures, whether it fits, and the slide.
#let arrangements(words, pictures, room) = {
  let height(width) = if words == [] { 0pt } else { measure(words, width: width).height }
  if pictures.len() == 0 { return ((factor: least-scale, fits: height(room.width) <= room.height, with: it => it),) }
  let gap = 18pt
  let (factor, row) = fitted(pictures, room.width, room.height - height(room.width) - gap)
  let below = (factor: factor, fits: true, with: it => stack(spacing: gap, row, align(center, block(align(left, it)))))
  let column = room.width * 0.33
  let (factor, row) = fitted(pictures, room.width - column - gap, room.height)
  let beside = (factor: factor, fits: height(column) <= room.height, with: it => grid(columns: (1fr, column), gutter: gap, align: horizon, row, it))
  (below, beside)
}

#let slide(title, steps, pictures, fault, credit: none, explorer: none) = {
  for shown in range(steps.len()) {
    pagebreak()
    if shown == 0 { counter("slide").step() }
    show heading: it => text(size: 28pt, weight: "bold", fill: navy, it.body)
    let corner = text(size: 11pt, fill: muted, {
      if explorer != none { link(explorer) + [ · ] }
      credit
    })
    grid(rows: (auto, 1fr), row-gutter: 8mm, columns: 100%, heading(bookmarked: shown == 0, title), layout(room => {
      let parts = steps.enumerate().map(((n, step)) => if n > shown { hide(step) } else { step })
      let alone = if pictures.len() > 0 { fitted(pictures, room.width, room.height).first() } else { 2 }
      let chosen = none
      for size in sizes {
        let words(parts) = if steps == ([],) { [] } else { text(size: size, parts.join(parbreak())) }
        // Each step of a slide measures the same words, which Typst then does only once.
        let good = arrangements(words(steps), pictures, room).filter(each => each.fits and each.factor >= calc.min(least-scale, alone * 0.95))
        if good.len() > 0 {
          chosen = (good.sorted(key: each => each.factor).last().with)(words(parts))
          break
        }
      }
      if chosen == none { report(fault) }
      block(width: 100%, height: room.height, {
        v(2fr) + chosen + v(3fr)
        place(bottom + right, dx: -10mm, dy: 10.75mm, corner)
      })
    }))
  }
}
