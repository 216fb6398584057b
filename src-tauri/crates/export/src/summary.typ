// Typesets core's `export::Summary`. Strings from it are only ever placed, never evaluated.
#let summary = json(bytes(sys.inputs.summary))

#let (ink, soft, faint, well) = (rgb("1c1b19"), rgb("66635c"), rgb("d9d7d0"), rgb("f2f1ed"))
#let (accent, good, bad) = (rgb("3f4fd1"), rgb("17703f"), rgb("b3261e"))
#let small(body) = text(size: 8.5pt, fill: soft, body)

#set document(title: summary.title + " · " + summary.dateline, date: none)
#set text(font: "Libertinus Serif", size: 10.5pt, fill: ink, ligatures: false, hyphenate: false)
#set par(leading: 0.55em, spacing: 0.85em)
#set list(spacing: 0.65em, marker: text(fill: soft, "•"))
#set page(
  paper: "a4",
  margin: (x: 22mm, top: 20mm, bottom: 22mm),
  footer: context small(grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    summary.provenance,
    [Page #counter(page).display() of #counter(page).final().first()],
  )),
)
#show heading: set text(size: 10.5pt)
#show heading.where(level: 1): set text(size: 13pt, fill: accent)
#show heading.where(level: 1): set block(above: 1.35em, below: 0.7em)
#show link: underline

// A long path or hash gets places to break at, so that it stays on the page. They are empty boxes,
// since any character would be copied along with it.
#let breakable(words) = {
  show regex("[!-~]{29,}"): long => {
    long.text.matches(regex("[^/_-]{0,16}[/_-]{0,8}")).map(piece => piece.text).filter(piece => piece != "").map(text).join(box())
  }
  words
}

// The first letter gives a text its direction. Within a line that runs the other way, such a text is
// set apart, also after an ID.
#let right-to-left = "[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]"
#let is-right-to-left(words) = words.contains(regex("^\P{L}*" + right-to-left))
#let directed(words, body) = if is-right-to-left(words) { block(width: 100%, text(dir: rtl, body)) } else { body }
#let isolated(words) = words.replace(regex("^(\P{L}*(?:[A-Z]+-[0-9]+\P{L}*)?)(" + right-to-left + ".*\p{Latin}.*)"), found => {
  found.captures.first() + "\u{2067}" + found.captures.last() + "\u{2069}"
})

#let picture(address, name, most: 1) = if address in sys.inputs.pictures {
  block(breakable: false, layout(room => {
    let source = sys.inputs.pictures.at(address)
    let size = measure(image(source))
    let scale = calc.min(most, room.width / size.width, 180mm / size.height)
    image(source, width: size.width * scale, alt: name)
  }))
}

#let role-of(own) = if own.link != none and own.link.kind == "role" { own.link.target } else { (name: none) }

#let run(own, isolates: true) = {
  // A diagram comes at twice its size in pixels, and its letters are larger than the page's.
  if own.link != none and own.link.kind == "image" { return [#picture(own.link.target, own.text, most: 0.3)] }
  if role-of(own).name == "footnote-mark" { return super(typographic: false, own.text) }
  let body = breakable(if isolates { isolated(own.text) } else { own.text })
  if own.style.code { body = text(font: "DejaVu Sans Mono", size: 0.78em, body) }
  if own.style.bold { body = strong(body) }
  if own.style.italic { body = emph(body) }
  if own.style.struck { body = strike(body) }
  if own.mark == "added" { body = highlight(fill: rgb("e3f4e9"), underline(text(fill: good, body))) }
  if own.mark == "removed" { body = highlight(fill: rgb("fce9e7"), strike(text(fill: bad, body))) }
  let is-web = own.link != none and own.link.kind == "web" and own.link.target.len() < 2000
  if is-web { link(own.link.target, body) } else [#body]
}
#let runs(all) = {
  let words = all.map(own => own.text).sum(default: "")
  directed(words, all.map(run.with(isolates: not is-right-to-left(words))).sum(default: []))
}

#let data-table(own) = {
  let rows = (own.head,) + own.rows.map(row => row.cells)
  let cell(cells, at) = cells.at(at, default: ())
  let texts(at) = rows.map(cells => cell(cells, at).map(run => run.text).sum(default: ""))
  let all = range(calc.max(1, ..rows.map(cells => cells.len()))).map(at => {
    let words = texts(at).map(words => words.split()).flatten()
    let widest = calc.max(..texts(at).map(words => words.clusters().len()))
    // In characters. A column cannot be narrower than its longest word, which `breakable` limits.
    (at: at, widest: widest, least: calc.min(widest, calc.max(calc.min(widest, 14), calc.min(28, calc.max(0, ..words.map(str.len))))) + 2)
  })
  // Columns that do not fit go into a further table, which repeats the first.
  let groups = ((all.first(),),)
  for column in all.slice(1) {
    if groups.last().map(one => one.least).sum() + column.least > 92 { groups.push((all.first(),)) }
    groups.last().push(column)
  }
  set text(size: 9.5pt)
  for group in groups {
    let is-wide = group.map(one => one.widest).sum() > 80
    let width(one) = if is-wide and one.widest <= 14 { auto } else { calc.max(one.least, 4 * calc.sqrt(calc.min(one.widest, 100))) * 1fr }
    table(
      columns: group.map(width),
      inset: (left: 0pt, right: 0.9em, y: 0.42em),
      stroke: (_, y) => (bottom: if y == 0 { 0.6pt + soft } else { 0.4pt + faint }),
      table.header(..group.map(one => strong(runs(cell(own.head, one.at))))),
      ..rows.slice(1).map(cells => group.map(one => runs(cell(cells, one.at)))).flatten(),
    )
  }
}

#let alerts = (tip: (good, rgb("e3f4e9")), warning: (rgb("8a5600"), rgb("fcf0d6")), caution: (bad, rgb("fce9e7")))
#let first-role(all) = if all.len() > 0 { role-of(all.first()) } else { (name: none) }

#let code(all) = block(fill: well, inset: 0.7em, width: 100%, {
  set text(font: "DejaVu Sans Mono", size: 8pt)
  show raw: set text(size: 8pt)
  let (role, source) = (first-role(all), all.map(own => own.text).sum(default: ""))
  // Colouring is slow, and leaves no place to break a long word.
  let is-coloured = role.name == "language" and source.len() <= 20000 and not source.contains(regex("\S{90}"))
  if is-coloured and all.all(own => own.mark == none) { raw(source, lang: role.language, block: true) } else { runs(all) }
})

#let blocks(all) = for (content: own, ..) in all {
  if own.kind == "heading" {
    heading(level: calc.max(2, own.level - 1), runs(own.text))
  } else if own.kind == "paragraph" {
    runs(own.text) + parbreak()
  } else if own.kind == "list" {
    let tick(item) = if item.checked != none { text(font: "DejaVu Sans Mono", if item.checked { "☑" } else { "☐" }) + " " }
    let items = own.items.map(item => [#tick(item)#blocks(item.blocks)])
    // Its bullets stand on the side on which its first entry begins.
    let first = own.items.slice(0, calc.min(1, own.items.len())).map(item => item.blocks).flatten()
    let words = first.map(one => one.content.at("text", default: ())).flatten().map(run => run.text).sum(default: "")
    directed(words, if own.items.all(item => item.checked != none) { list(marker: [], body-indent: 0pt, ..items) } else if own.start == none { list(..items) } else { enum(start: own.start, ..items) })
  } else if own.kind == "quote" {
    let label = own.blocks.at(0, default: (content: (:))).content
    let role = first-role(label.at("text", default: ()))
    if role.name == "alert" {
      let (colour, tint) = alerts.at(role.alert, default: (accent, rgb("eceefc")))
      let body = text(fill: colour, runs(label.text)) + parbreak() + blocks(own.blocks.slice(1))
      block(width: 100%, fill: tint, stroke: (left: 2pt + colour), inset: (x: 0.9em, y: 0.8em), body)
    } else {
      block(stroke: (left: 2pt + faint), inset: (left: 0.9em, y: 0.2em), blocks(own.blocks))
    }
  } else if own.kind == "code" {
    code(own.text)
  } else if own.kind == "table" {
    data-table(own.table)
  } else {
    line(length: 100%, stroke: 0.4pt + faint)
  }
}

#let figures(all) = block(above: 1.1em, grid(
  columns: (1fr,) * all.len(),
  fill: well,
  inset: (x: 11pt, y: 9pt),
  ..all.map(one => stack(
    spacing: 6pt,
    text(size: 16pt, weight: "bold", fill: if one.is_bad { bad } else { ink }, one.value),
    text(size: 9.5pt, fill: soft, one.label),
  )),
))

#let bars(all) = grid(
  columns: (1fr, 52mm, auto),
  gutter: 7pt,
  column-gutter: 12pt,
  align: horizon,
  ..all.map(bar => (
    breakable(isolated(bar.label)),
    box(width: 100%, height: 6pt, radius: 3pt, clip: true, fill: faint, box(width: bar.percent * 1%, height: 6pt, fill: accent)),
    text(size: 9.5pt, fill: soft, bar.detail),
  )).flatten(),
)

#let drawing(own) = block(above: 1.6em, breakable: false, {
  let point((x, y)) = (x / 10 * 1%, y / 10 * 1%)
  let stroked(points, stroke) = place(curve(
    stroke: stroke,
    curve.move(point(points.first())),
    ..points.slice(1).map(corner => curve.line(point(corner))),
  ))
  pad(left: 22pt, {
    block(width: 100%, height: 30mm, below: 5pt, {
      for step in (0, 1, 2) {
        stroked(((0, step * 500), (1000, step * 500)), 0.4pt + faint)
        let count = small(str(calc.quo(own.chart.top * (2 - step), 2)))
        place(dx: -46pt, dy: step * 50% - 3pt, box(width: 40pt, align(right, count)))
      }
      if own.chart.pace != none { stroked(((0, 1000), own.chart.pace), (paint: soft, thickness: 0.6pt, dash: "dashed")) }
      stroked(own.chart.line, 1.4pt + accent)
    })
    small[#own.from #h(1fr) #own.to]
  })
  small(own.caption)
})

#let logo = if sys.inputs.logo in sys.inputs.pictures {
  context {
    let source = sys.inputs.pictures.at(sys.inputs.logo)
    let size = measure(image(source))
    pad(left: 6mm, image(source, width: size.width * calc.min(40mm / size.width, 14mm / size.height), alt: "Logo"))
  }
}

#grid(columns: (1fr, auto), align: horizon, {
  block(below: 9pt, text(size: 22pt, weight: "bold", directed(summary.title, breakable(summary.title))))
  text(fill: soft, summary.dateline)
}, logo)
#line(length: 100%, stroke: 0.8pt + accent)

#if summary.cover_note.len() > 0 { block(above: 1.2em, blocks(summary.cover_note)) }

#for section in summary.sections {
  let body = {
    heading(breakable(isolated(section.title)))
    for part in section.parts {
      if part.kind == "text" { blocks(part.blocks) }
      if part.kind == "figures" { figures(part.figures) }
      if part.kind == "bars" { bars(part.bars) }
      if part.kind == "chart" { drawing(part) }
      if part.kind == "picture" { picture(part.address, part.name) }
    }
  }
  if section.is_attachment { pagebreak(weak: true) + body } else {
    // A short section stays on one page.
    context block(above: 1.75em, breakable: measure(body, width: 166mm).height > 70mm, body)
  }
}

#if summary.notices.len() > 0 { block(above: 1.5em, small(summary.notices.join(" "))) }
