// Every game's printed sheet. pdf.py gives the content.
#import "mood.typ": *
#let sheet = json("content.json")
#let title(words) = block(sticky: true, width: 100%, below: 2pt, section(words))

#set document(title: if sheet.name == "" { sheet.title } else { sheet.name })
#set text(font: text-font, size: 9.5pt, fill: ink, lang: "en")
#set par(leading: 0.5em)
#set block(spacing: 10pt)
#let margin = (x: 15mm, top: 13mm, bottom: 17mm)
#set page(paper: paper, margin: margin, background: backdrop, footer: context {
  set text(size: 7pt, fill: faint)
  let pages = counter(page).final().first()
  grid(columns: (1fr, auto), gutter: 12pt, sheet.credit,
    [#emph(motto) #h(6pt) Elsewhen#if pages > 1 [ · #counter(page).display() of #pages]])
})

// Short answers stand three to a row, longer ones two, and the longest alone.
#let lines(blocks) = {
  let rows = ()
  for field in blocks {
    let length = field.text.clusters().len()
    let across = if length > 62 { 1 } else if length > 34 { 2 } else { 3 }
    if rows != () and rows.last().fields.len() < calc.min(across, rows.last().across) {
      rows.last().fields.push(field)
      rows.last().across = calc.min(across, rows.last().across)
    } else { rows.push((fields: (field,), across: across)) }
  }
  stack(spacing: 6pt, ..rows.map(row => grid(columns: (1fr,) * row.fields.len(), column-gutter: 14pt,
    stroke: (bottom: hair), inset: (bottom: 4pt),
    ..row.fields.map(field => stack(spacing: 5pt, caps(field.label), field.text + "\u{200b}")))))
}

#let figures(blocks) = {
  let groups = ()
  for field in blocks {
    if field.heading != "" or field.apart or groups == () { groups.push((field,)) } else { groups.last().push(field) }
  }
  let tile(field) = block(width: 100%, height: 35pt, inset: (x: 2pt, y: 5pt), radius: radius, stroke: 0.7pt + accent, {
    set align(center)
    set par(leading: 0.3em)
    place(center + top, dy: 1pt, text(font: label-font, weight: "bold",
      size: if field.text.len() > 5 { 8pt } else { 15pt }, field.text))
    place(center + bottom, caps(field.label, size: 6.2pt) + if field.notes != "" { text(size: 7.5pt)[ #field.notes] })
  })
  let shelves = ((),)
  for group in groups {
    if shelves.last() != () and shelves.last().flatten().len() + group.len() > 8 { shelves.push(()) }
    shelves.last().push(group)
  }
  for shelf in shelves {
    block(breakable: false, grid(columns: shelf.map(group => group.len() * 1fr), column-gutter: 14pt, align: bottom,
      ..shelf.map(group => {
        let heading = group.first().heading
        stack(spacing: 4pt, ..if heading != "" { (caps(heading, size: 9pt, fill: accent, weight: "bold"),) },
          grid(columns: (1fr,) * calc.min(group.len(), 8), gutter: 5pt, ..group.map(tile)))
      })))
    for field in shelf.flatten().filter(field => field.below != "") {
      block(above: 6pt, [#caps(field.label) #h(3pt) #field.below])
    }
  }
}

#let tracks(blocks) = grid(columns: (1fr, 1fr), gutter: 14pt, ..blocks.map(field => grid(
  columns: (auto, 1fr), gutter: 9pt, align: horizon, caps(field.label, size: 9pt, fill: accent, weight: "bold"),
  track(field.filled, field.dots))))

#let items(field) = {
  set text(hyphenate: true, costs: (hyphenation: 1000%))
  let used = (0, 1, 2).filter(at => at == 0 or at < field.columns.len() and field.columns.at(at) != ""
    or field.rows.any(row => row.at(at) != ""))
  let widths = (1fr, auto, if 1 in used { 2.6fr } else { 3.2fr })
  let styles = (words => text(weight: if used.len() > 1 { "bold" } else { "regular" }, words),
    words => text(fill: accent, weight: "bold", words), words => {
      let (rule, ..flavour) = words.split("\n")
      text(size: 9pt, rule + if rule != "" { h(4pt) } + text(style: "italic", fill: faint, flavour.join(" ", default: "")))
    })
  grid(columns: used.map(at => widths.at(at)), stroke: (bottom: hair), inset: (x, y) => (y: 4.2pt, left: if x > 0 { 8pt } else { 0pt }),
    align: used.map(at => if at == 1 { center } else { left }),
    ..if field.columns != () { (grid.header(..used.map(at => caps(field.columns.at(at, default: ""), size: 6.2pt))),) },
    ..field.rows.map(row => used.map(at => styles.at(at)(row.at(at) + "\u{200b}"))).flatten())
}

#let panel(field) = {
  title(field.label)
  if "rows" in field { block(above: 0pt, items(field)) } else if field.text == "" {
    block(above: 0pt, items((columns: (), rows: (("", "", ""),) * if sheet.name == "" { 3 } else { 2 })))
  } else { block(above: 6pt, field.text) }
}

// A tree in three columns of about equal length.
#let chart(field) = {
  let row((name, figure, notes, depth)) = (
    pad(left: calc.min(depth, 6) * 7pt, text(size: 9pt, weight: if depth == 0 { "bold" } else { "regular" },
      fill: if depth == 0 { accent } else { ink }, name)),
    text(size: 7.5pt, fill: faint, notes), {
      let (main, ..aside) = figure.split(" ")
      box(width: 18pt, align(right, text(size: 9.5pt, weight: "bold", main)))
      box(width: 17pt, align(right, text(size: 7pt, fill: faint, aside.join(" ", default: ""))))
    })
  let length = calc.max(1, calc.ceil(field.rows.len() / 3))
  title(field.label)
  block(above: 0pt, grid(columns: (1fr,) * 3, gutter: 12pt, ..field.rows.chunks(length).map(rows => grid(
    columns: (1fr, auto, 40pt), align: (left + horizon, right + horizon, center + horizon), inset: (y: 3.1pt, x: 2pt),
    stroke: (bottom: hair), fill: (x, y) => if y > 0 and rows.at(y - 1).at(3) == 0 { tint },
    ..(0, 2, 1).map(at => caps(field.columns.at(at, default: ""), size: 6.2pt)), ..rows.map(row).flatten()))))
}

#let body = {
  let particulars = sheet.bands.slice(0, calc.min(1, sheet.bands.len())).filter(band => band.kind == "lines" and band.blocks.first().heading == "")
  identity(sheet.title, sheet.name, particulars.map(band => lines(band.blocks)).join())
  for (kind, blocks) in sheet.bands.slice(particulars.len()) {
    if kind != "figures" and blocks.first().heading != "" { title(blocks.first().heading) }
    if kind == "lines" { lines(blocks) }
    else if kind == "figures" { figures(blocks) }
    else if kind == "tracks" { tracks(blocks) }
    else if kind == "chart" { blocks.map(chart).join() }
    else if kind == "wide" { blocks.map(panel).join() }
    else { block(grid(columns: (1fr,) * blocks.len(), gutter: 14pt, ..blocks.map(panel))) }
  }
}

#let rules = if sheet.rules != () {
  block(breakable: false, frame({
    set text(size: 8pt)
    set par(leading: 0.42em)
    grid(columns: (1fr,) * 3, align: top, column-gutter: 11pt, row-gutter: 8pt,
      ..sheet.rules.map(((heading, words)) => [#caps(heading, fill: accent, weight: "bold") #h(2pt) #words]))
  }))
}

// A sheet that is a little too long is set smaller, to keep it to one page.
#context {
  let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom)
  let over = measure(body + rules, width: width).height / height
  if over > 1 and over < 1.22 {
    scale(100% / over, origin: top + left, reflow: true,
      box(width: width * over, height: height * over - 1pt, body + place(bottom, rules)))
  } else {
    body
    v(1fr)
    rules
  }
}
