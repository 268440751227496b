// Handouts and the book. pdf.py gives the content as a tree; only Typst's own fonts are named.
#let source = json("content.json")
#let style = source.style
#let ink = rgb("#1d1d22")
#let faint = rgb("#62626c")
#let red = rgb("#9c2a22")
#let serif = "Libertinus Serif"
#let mono = "DejaVu Sans Mono"
#let caps(words, size: 8pt, fill: faint) = text(size: size, fill: fill, tracking: 0.09em, upper(words))

#let picture(node) = layout(room => {
  let width = calc.min(node.number * 0.75pt, room.width, 190mm / node.shape)
  image(node.text, width: width)
})

#let callout(node, title, body) = {
  let secret = node.style in ("secret", "timeline")
  let paint = if secret { red } else { faint }
  block(width: 100%, inset: (x: 9pt, y: 7pt), fill: paint.transparentize(93%),
    stroke: (left: (paint: paint, thickness: 1.5pt, dash: if secret { "dashed" })), {
      let named = node.children.first().children != ()
      block(sticky: true, below: 7pt, {
        if not named or node.style in ("secret", "timeline", "parallel", "memory", "collapsed") { caps(node.style, fill: paint) + h(6pt) }
        strong(title)
      })
      if node.style == "collapsed" { strike(body) } else { body }
    })
}

#let draw(node) = {
  if type(node) == str { return node }
  let kind = node.kind
  if kind == "table" {
    let rows = node.children.map(row => row.children.map(cell => {
      table.cell(align: (center: center, right: right).at(cell.style, default: left), draw(cell))
    }))
    show table.cell.where(y: 0): strong
    set par(justify: false)
    return table(columns: rows.first().len(), stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + faint }),
      table.header(..rows.first()), ..rows.slice(1).flatten())
  }
  let parts = ()
  for child in node.children { parts.push([#draw(child)]) }
  let body = parts.sum(default: [])
  if kind == "paragraph" { body + parbreak() }
  else if kind == "break" { linebreak() }
  else if kind == "strong" { strong(body) }
  else if kind == "emphasis" { emph(body) }
  else if kind == "struck" { strike(body) }
  else if kind == "highlight" { highlight(fill: rgb("#f3e3a0"), body) }
  else if kind == "comment" { text(fill: red)[⟦#body⟧] }
  else if kind in ("code", "button") { text(font: mono, size: 0.82em, node.text) }
  else if kind == "tag" { text(fill: faint, "#" + node.text) }
  else if kind == "code_block" { block(inset: (left: 9pt), raw(node.text.trim("\n"), block: true)) }
  else if kind == "rule" { align(center, line(length: 30%, stroke: 0.5pt + faint)) }
  else if kind == "heading" {
    block(sticky: true, above: 1.4em, below: 0.8em, {
      set par(justify: false)
      text(size: (1.35em, 1.18em, 1.05em).at(node.number - 1, default: 1em), weight: "bold", body)
    })
  }
  else if kind == "quote" { block(inset: (left: 10pt, y: 2pt), stroke: (left: 0.7pt + faint), emph(body)) }
  else if kind == "callout" { callout(node, parts.first(), parts.slice(1).sum(default: [])) }
  else if kind == "list" { if node.style == "numbered" { enum(start: node.number, ..parts) } else { list(..parts) } }
  else if kind == "item" { (done: "☑ ", open: "☐ ").at(node.style, default: "") + body }
  else if kind == "picture" { picture(node) }
  else if kind == "footnote_ref" { super(str(node.number)) }
  else if kind == "footnotes" { line(length: 25%, stroke: 0.4pt) + text(size: 0.85em, enum(..parts)) }
  else { body }
}

#set document(title: source.title)
#set text(font: serif, size: 11pt, fill: ink)
#set page(paper: source.paper)

#let plain(title, body) = {
  set page(margin: 24mm)
  block(below: 16pt, text(size: 22pt, weight: "bold", title))
  body
}

#let letter(title, body) = {
  set page(margin: (x: 34mm, y: 36mm), fill: rgb("#fbf6e9"))
  set text(size: 14pt, style: "italic", fill: rgb("#23294a"))
  set par(leading: 0.85em, spacing: 1.5em)
  align(center, block(below: 30pt, text(size: 12pt, style: "normal", tracking: 0.12em, smallcaps(title))
    + v(-8pt) + line(length: 28mm, stroke: 0.5pt + rgb("#23294a"))))
  body
}

#let telegram(title, body) = {
  set page(margin: 20mm)
  block(width: 100%, fill: rgb("#f6ecc4"), stroke: 1.2pt + ink, inset: 16pt, {
    align(center, text(size: 30pt, weight: "bold", tracking: 0.3em, "TELEGRAM"))
    v(-16pt)
    table(columns: (3fr, 1fr, 1fr), stroke: 0.6pt + ink, inset: 6pt,
      caps("Concerning", size: 6.5pt) + linebreak() + text(font: mono, size: 10pt, upper(title)),
      caps("Handed in", size: 6.5pt), caps("Received", size: 6.5pt))
    set text(font: mono, size: 11.5pt)
    set par(leading: 1.1em, spacing: 1.7em)
    pad(x: 6pt, top: 12pt, bottom: 26pt, upper(highlight(fill: rgb("#fffdf4"), extent: 0.6pt, top-edge: 1.05em, body)))
  })
}

#let newspaper(title, body) = {
  set page(margin: 18mm, fill: rgb("#f4f1e8"))
  set text(font: "New Computer Modern", size: 9.5pt, hyphenate: true)
  align(center, block(width: 100%, {
    stack(spacing: 2pt, line(length: 100%, stroke: 2.5pt), line(length: 100%, stroke: 0.5pt))
    set par(leading: 0.3em)
    block(above: 14pt, below: 14pt, text(size: if title.len() > 40 { 22pt } else { 36pt }, weight: "bold", hyphenate: false, upper(title)))
    line(length: 100%, stroke: 0.5pt)
  }))
  set par(justify: true, leading: 0.5em, spacing: 0.8em)
  // Typst fills one column before the next, so a short story is given only the height that it needs.
  layout(room => {
    let height = measure(body, width: (room.width - 26pt) / 3).height / 3 + 50pt
    block(height: if height < 200mm { height } else { auto }, columns(3, gutter: 13pt, body))
  })
}

#let dossier(title, body) = {
  set page(margin: (x: 26mm, y: 24mm), fill: rgb("#f7f1e1"), footer: context align(right, caps[Sheet #counter(page).display()]),
    background: for y in (-40mm, 40mm) { place(left + horizon, dx: 9mm, dy: y, circle(radius: 3mm, fill: white, stroke: 0.4pt + faint)) })
  set text(font: mono, size: 9.5pt)
  set par(leading: 0.8em, spacing: 1.4em)
  block(width: 100%, stroke: (y: 1.5pt + ink), inset: (y: 12pt), below: 20pt, grid(columns: (1fr, auto), gutter: 10pt, align: horizon,
    stack(spacing: 8pt, caps("Subject"), text(size: 16pt, weight: "bold", title)),
    rotate(-7deg, box(stroke: 2pt + red, radius: 2pt, inset: 7pt, text(weight: "bold", caps("Confidential", size: 13pt, fill: red))))))
  body
}

#let book() = {
  set page(margin: (x: 30mm, y: 28mm))
  page(align(center + horizon, {
    line(length: 40%, stroke: 0.8pt)
    block(above: 26pt, below: 22pt, text(size: 34pt, weight: "bold", source.title))
    block(below: 26pt, text(size: 14pt, style: "italic", fill: faint, source.subtitle))
    line(length: 40%, stroke: 0.8pt)
    v(70mm)
  }))
  set page(numbering: "1")
  show heading.where(level: 1): it => pagebreak(weak: true) + block(width: 100%, below: 22pt, inset: (top: 18mm, bottom: 9pt),
    stroke: (bottom: 0.8pt), text(size: 26pt, it.body))
  show heading.where(level: 2): it => block(above: 28pt, below: 12pt, sticky: true, text(size: 18pt, it.body))
  show outline.entry.where(level: 1): it => v(6pt) + strong(it)
  outline(title: "Contents", depth: 2)
  let part = none
  for chapter in source.chapters {
    if chapter.part != part { heading(level: 1, chapter.part) }
    part = chapter.part
    heading(level: 2, chapter.title)
    set par(justify: true)
    draw(chapter.page)
  }
}

#if style == "book" { book() } else {
  let look = (plain: plain, letter: letter, telegram: telegram, newspaper: newspaper, dossier: dossier).at(style)
  look(source.title, draw(source.chapters.first().page))
}
