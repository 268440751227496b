// Handouts, guides and the book. pdf.py gives the content as a tree.
#import "mood.typ": *
#let source = json("content.json")
#let style = source.style
#let red = rgb("#9c2a22")

#let picture(node) = layout(room => {
  let width = calc.min(node.number * 0.75pt, room.width, 190mm / node.shape)
  image(node.text, width: width)
})

#let callout(node, title, body) = {
  let secret = node.style in ("secret", "timeline")
  let paint = if secret { red } else { faint }
  let named = node.children.first().children != ()
  let inside = {
    block(sticky: true, below: 0.7em, {
      if not named or node.style in ("secret", "timeline", "parallel", "memory", "collapsed", "example") {
        caps(node.style, size: 0.75em, fill: paint) + h(6pt)
      }
      strong(title)
    })
    if node.style == "collapsed" { strike(body) } else { body }
  }
  if style == "guide" { block(breakable: false, frame(inside)) } else {
    block(width: 100%, inset: (x: 9pt, y: 5pt), stroke: (left: (paint: paint, thickness: 1.5pt, dash: if secret { "dashed" })), inside)
  }
}

#let draw(node) = {
  if type(node) == str { return node }
  let kind = node.kind
  if kind == "table" {
    let rows = node.children.map(row => row.children.map(cell => {
      table.cell(align: (center: center, right: right).at(cell.style, default: left), draw(cell))
    }))
    // A guide's tables of figures fill their column.
    let columns = node.children.first().children.map(cell => if style == "guide" and cell.style == "center" { 1fr } else { auto })
    return block(breakable: style != "guide", {
      show table.cell.where(y: 0): strong
      set par(justify: false)
      set text(size: 0.92em)
      table(columns: columns, inset: (x: 0.3em, y: 0.48em), stroke: (_, y) => (bottom: if y == 0 { 0.7pt + ink } else { hair }),
        table.header(..rows.first()), ..rows.slice(1).flatten())
    })
  }
  let parts = ()
  for child in node.children { parts.push([#draw(child)]) }
  let body = parts.sum(default: [])
  // A paragraph that ends in a colon stays with what it introduces.
  let last = node.children.at(-1, default: none)
  if kind == "paragraph" and style == "guide" and type(last) == str and last.ends-with(":") { block(sticky: true, body) }
  else if kind == "paragraph" { body + parbreak() }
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
  else if kind == "heading" and style == "guide" { block(sticky: true, above: 1.3em, below: 0.7em, section(body)) }
  else if kind == "heading" {
    block(sticky: true, above: 1.4em, below: 0.8em, {
      set par(justify: false)
      text(font: heading-font, size: (1.35em, 1.18em, 1.05em).at(node.number - 1, default: 1em), weight: "bold", body)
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
#set text(font: text-font, size: 10.5pt, fill: ink)
#set page(paper: paper)
#set list(marker: text(font: serif)[•])

#let plain(title, body) = {
  set page(margin: (x: 22mm, y: 20mm), background: backdrop, footer: align(right, text(size: 7pt, fill: faint, emph(motto))))
  block(below: 18pt, masthead("", title))
  body
}

#let guide(title, body) = {
  let (margin, gutter) = ((x: 15mm, top: 13mm, bottom: 16mm), 18pt)
  set page(margin: margin, background: backdrop, footer: text(size: 7pt, fill: faint, source.credit))
  set par(leading: 0.58em, spacing: 1em)
  set block(spacing: 1em)
  set list(spacing: 0.8em)
  set enum(spacing: 0.8em)
  let top = block(below: 12pt, masthead(source.subtitle, title))
  top
  context {
    let width = page.width - 2 * margin.x
    let height = page.height - margin.top - margin.bottom - measure(top, width: width).height - 12pt
    // Some room is lost where a table or an example has to move to the second column.
    let fits(size) = measure(text(size: size, body), width: (width - gutter) / 2).height + 10 * size <= 2 * height
    let size = range(61, 44, step: -1).map(fifths => fifths * 0.2pt).find(fits)
    columns(2, gutter: gutter, text(size: if size == none { 9pt } else { size }, body))
  }
}

#let letter(title, body) = {
  set page(margin: (x: 34mm, y: 36mm), background: rect(width: 100% - 24mm, height: 100% - 24mm, stroke: hair))
  set text(size: 14pt, style: "italic", fill: rgb("#23294a"))
  set par(leading: 0.85em, spacing: 1.5em)
  align(center, block(below: 30pt, text(size: 12pt, style: "normal", font: heading-font, tracking: 0.12em, title)
    + v(-8pt) + line(length: 28mm, stroke: 0.5pt + rgb("#23294a"))))
  body
}

#let telegram(title, body) = {
  set page(margin: 20mm)
  block(width: 100%, stroke: 1.2pt + ink, inset: 16pt, {
    align(center, text(font: heading-font, size: 30pt, weight: "bold", tracking: 0.3em, "TELEGRAM"))
    v(-10pt)
    table(columns: (3fr, 1fr, 1fr), stroke: 0.6pt + ink, inset: 6pt,
      caps("Concerning", size: 6.5pt) + linebreak() + text(font: mono, size: 10pt, upper(title)),
      caps("Handed in", size: 6.5pt), caps("Received", size: 6.5pt))
    set text(font: mono, size: 11.5pt)
    set par(leading: 1.1em, spacing: 1.7em)
    pad(x: 6pt, top: 12pt, bottom: 26pt, upper(body))
  })
}

#let newspaper(title, body) = {
  set page(margin: 18mm)
  set text(size: 9.5pt, hyphenate: true)
  align(center, block(width: 100%, {
    stack(spacing: 2pt, line(length: 100%, stroke: 2.5pt), line(length: 100%, stroke: 0.5pt))
    set par(leading: 0.3em)
    block(above: 14pt, below: 14pt, text(font: heading-font, size: if title.len() > 40 { 22pt } else { 36pt }, weight: "bold", hyphenate: false, upper(title)))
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
  set page(margin: (x: 26mm, y: 24mm), footer: context align(right, caps[Sheet #counter(page).display()]),
    background: for y in (-40mm, 40mm) { place(left + horizon, dx: 9mm, dy: y, circle(radius: 3mm, fill: white, stroke: 0.4pt + faint)) })
  set text(font: mono, size: 9.5pt)
  set par(leading: 0.8em, spacing: 1.4em)
  block(width: 100%, stroke: (y: 1.5pt + ink), inset: (y: 12pt), below: 20pt, grid(columns: (1fr, auto), gutter: 10pt, align: horizon,
    stack(spacing: 8pt, caps("Subject"), text(font: heading-font, size: 16pt, weight: "bold", title)),
    rotate(-7deg, box(stroke: 2pt + red, radius: 2pt, inset: 7pt, text(weight: "bold", caps("Confidential", size: 13pt, fill: red))))))
  body
}

#let book() = {
  set page(margin: (x: 30mm, y: 28mm))
  page(margin: 20mm, background: backdrop, {
    v(1fr)
    layout(room => scale(125%, origin: top + left, reflow: true, block(width: room.width / 1.25, masthead(source.subtitle, source.title))))
    v(2fr)
    align(right, text(fill: faint, emph(motto)))
  })
  set page(numbering: "1", background: backdrop)
  show heading.where(level: 1): it => pagebreak(weak: true) + block(below: 22pt, text(weight: "regular", masthead(source.title, it.body.text)))
  show heading.where(level: 2): it => block(above: 28pt, below: 12pt, sticky: true, text(size: 14pt, section(it.body)))
  show outline.entry.where(level: 1): it => v(6pt) + strong(it)
  block(below: 16pt, text(font: heading-font, size: 22pt)[Contents])
  outline(title: none, depth: 2)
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
  let styled = (plain: plain, guide: guide, letter: letter, telegram: telegram, newspaper: newspaper, dossier: dossier).at(style)
  styled(source.title, draw(source.chapters.first().page))
}
