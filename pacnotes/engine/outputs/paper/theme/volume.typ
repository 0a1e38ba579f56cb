// What binds the chapters into a book: its cover, imprint, contents, parts and index.

#import "book.typ": *

#let lines(..texts) = for each in texts.pos() { if each not in ("", none) { par(each) } }

// As narrow as it can be in the same number of lines, so that they are of a length.
#let balanced(body) = layout(room => {
  let height(share) = measure(body, width: room.width * share).height
  let shares = range(20, 10, step: -1).map(each => each / 20)
  block(width: room.width * shares.filter(each => height(each) <= height(1)).last(), body)
})

#let cover(title, date) = page(background: place(top, rect(width: 100%, height: 58%, fill: navy, stroke: (bottom: 5pt + orange))), context {
  set par(justify: false, leading: 0.45em)
  set text(font: sans, hyphenate: false)
  let room = page.height * 0.58 - page.margin.top - 16mm
  let titled(size) = {
    set text(fill: white, size: size)
    if course.has-logo { block(below: 0.9em, inset: (left: -0.22em), logo(size * 1.8)) }
    block(below: 0.75em, balanced(std.title(text(size: size, weight: "bold", title))))
    text(size: 0.42em, course.description)
  }
  let fits(size) = measure(titled(size), width: page.width - 2 * margin).height <= room
  block(height: room, below: 34mm, align(bottom, titled(((40pt, 32pt, 24pt).filter(fits) + (18pt,)).first())))
  set text(size: 13pt, fill: navy)
  set par(spacing: 0.9em)
  lines(if course.author != "" { text(size: 19pt, weight: "bold", course.author) }, course.institution, course.term)
  v(1fr)
  text(size: 11pt, fill: muted, lines(date, course.url))
})

#let imprint(title, date) = page({
  set text(size: 9pt, hyphenate: false)
  set par(justify: false)
  v(1fr)
  lines(
    strong(title),
    course.byline,
    if date != none [This edition was made on #date.],
    course.licence,
    course.notice,
    if course.url != "" [The course is published at #link(course.url).],
  )
})

#let is-part(heading) = heading.supplement == [Part]

// The numbers of its entries tell the first pass how long it will be.
#let contents(parts, chapters, sections) = {
  let of-part(words) = block(above: 2.2em, sticky: true, text(font: sans, weight: "bold", size: 11pt, words))
  let of-chapter(words, sticky: false) = block(above: 1.2em, sticky: sticky, text(font: sans, weight: "bold", size: 9.5pt, words))
  let of-section = block.with(above: 0.62em, inset: (left: 1.2em))
  let dots = box(width: 1fr, inset: (x: 0.4em), repeat(text(fill: muted)[.], gap: 0.35em))
  show outline.entry: it => {
    show <once>: none
    let entry(colour, between) = {
      show link: set text(fill: colour)
      link(it.element.location(), it.indented(none, it.body() + between + it.page()))
    }
    if is-part(it.element) { of-part(entry(orange, h(1fr))) } else if it.element.depth == 1 {
      of-chapter(entry(navy, h(1fr)), sticky: it.element.offset > 0)
    } else { of-section(entry(black, dots)) }
  }
  {
    show heading: it => v(10mm) + title-block("", it.body, 23pt)
    heading(outlined: false, bookmarked: true)[Contents]
  }
  outline(title: none, indent: 0pt)
  context if is-first-pass() { parts * of-part[A] + chapters * of-chapter[A] + sections * of-section[A] }
}

// A page on which a chapter starts has none.
#let running-head = context {
  let (listed, here-page) = (heading.where(outlined: true), here().page())
  let chapter = query(heading.where(outlined: true, depth: 1).before(here())).at(-1, default: none)
  let last = query(listed.before(here())).at(-1, default: none)
  for each in query(listed.after(here())) {
    if each.location().page() > here-page { break }
    if each.depth == 1 { return }
    last = each
  }
  if chapter != none { running(chapter.body, if last.depth == 2 { last.body }) }
}

#let book(title, date, entries, body) = pages(title, date: date, {
  let date = if date != none { date.display("[day padding:none] [month repr:long] [year]") }
  set page(numbering: "i", footer: none)
  cover(title, date)
  imprint(title, date)
  set page(footer: folio, header: running-head)
  contents(..entries)
  body
})

#let main-matter(body) = {
  set page(numbering: "1")
  counter(page).update(1)
  body
}

#let end-of-main-matter = [#metadata(none)<end-of-main-matter>]

#let part(number, title, chapters, body) = {
  let name = "Part " + numbering("I", number)
  page(header: none, footer: none, {
    show heading: _ => block(below: 1.2em, kicker(name)) + title-block("", title, 28pt)
    v(25%)
    heading(supplement: [Part], name + ". " + title)
    set text(font: sans, size: 11.5pt)
    set par(justify: false)
    for (chapter, key) in chapters { par(link(label("/" + key), chapter)) }
  })
  set heading(offset: 1)
  body
}

// For each place that the lectures refer to, by its label, the links that do so.
#let mentions() = {
  let found = (:)
  for each in query(selector(link).before(<end-of-main-matter>)) {
    if type(each.dest) == label { found.insert(str(each.dest), found.at(str(each.dest), default: ()) + (each.location(),)) }
  }
  found
}

#let index(letters) = {
  set page(columns: 2)
  opening("", [Index], 23pt, none, 10mm, scope: "parent", below: text(size: 9.3pt)[
    A page in bold has the definition or the statement. The other pages refer to it.
  ])
  set text(size: 9pt)
  set par(justify: false, hanging-indent: 1.2em, leading: 0.5em, spacing: 0.55em)
  context {
    let mentioned = mentions()
    for (letter, entries) in letters {
      if letter != "" { block(above: 1.4em, below: 0.7em, sticky: true, text(font: sans, weight: "bold", fill: navy, letter)) }
      for (words, number, keys) in entries {
        let homes = keys.map(key => query(label("/" + key)).first().location())
        let uses = keys.map(key => mentioned.at("/" + key, default: ())).flatten()
        let places = (homes + uses).dedup(key: it => it.page()).sorted(key: it => it.page())
        let numbers = places.map(it => link(it, if it in homes { strong(page-number(it)) } else { page-number(it) }))
        par(words + if number != "" { text(fill: muted)[ (#number)] } + [, ] + numbers.join[, ])
      }
    }
  }
}
