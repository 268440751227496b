// A corporation's paperwork: bar codes, numbered parts, an identity card and rubber stamps.
#import "base.typ": *

#let radius = 0pt
#let motto = "Retain this copy for as long as you exist."
#let backdrop = for y in (-40mm, 40mm) { place(left + horizon, dx: 6mm, dy: y, circle(radius: 2.2mm, stroke: hair)) }

#let bar-code(words, height: 13pt) = stack(dir: ltr, ..scatter(words, 44).chunks(2).map(((bar, gap)) => pad(
  right: 0.7pt + calc.floor(gap * 3) * 0.6pt, rect(width: 0.4pt + calc.floor(bar * 3) * 0.5pt, height: height, fill: ink))))
#let serial(words) = caps(scatter(words, 3).map(part => str(1000 + int(part * 9000))).join("-"), size: 6pt)

#let stamp(words, small, angle) = rotate(angle, box(stroke: 1.5pt + second, radius: 3pt, inset: 2pt,
  box(stroke: 0.5pt + second, radius: 1.5pt, inset: (x: 7pt, y: 5pt), align(center, stack(spacing: 4pt,
    text(font: heading-font, size: 14pt, weight: "bold", tracking: 0.1em, fill: second, upper(words)),
    caps(small, size: 5.5pt, fill: second, weight: "bold"))))))

#let seal = rotate(11deg, box(width: 62pt, height: 62pt, {
  place(circle(radius: 31pt, stroke: 1.3pt + accent))
  place(center + horizon, circle(radius: 20pt, stroke: 0.5pt + accent))
  let letters = "NEXUS * RECORDS * 32ND CENTURY * ".clusters()
  for (at, letter) in letters.enumerate() {
    place(center + horizon, rotate(at * 360deg / letters.len(), move(dy: -25.3pt, caps(letter, size: 6.5pt, fill: accent, weight: "bold"))))
  }
  place(dx: 31pt, dy: 31pt, curve(stroke: (paint: accent, thickness: 1.2pt, cap: "round"),
    curve.move((-14pt, 0pt)), curve.line((14pt, 0pt)),
    curve.move((-10pt, 0pt)), curve.cubic((-2pt, 0pt), (-2pt, -9pt), (8pt, -9pt)),
    curve.move((-4pt, 0pt)), curve.cubic((3pt, 0pt), (2pt, 9pt), (9pt, 9pt))))
}))

#let letterhead(kicker, words) = block(width: 100%, below: 9pt, inset: (bottom: 5pt), stroke: (bottom: 2pt + ink), grid(
  columns: (auto, 1fr, auto, auto), gutter: 9pt, align: bottom,
  text(font: heading-font, size: 13pt, weight: "bold", tracking: 0.12em, fill: accent)[VARIANT CORP.],
  caps(kicker, size: 7.5pt, fill: ink), serial(words), bar-code(words)))

#let masthead(kicker, title) = {
  letterhead(kicker, title)
  block(above: 0pt, width: 100%, inset: (top: 4pt, bottom: 12pt), stroke: (bottom: 0.5pt + ink), grid(
    columns: (1fr, auto), gutter: 14pt, align: horizon,
    headline(title, draw: strong), stamp("Filed", "In every variant", -6deg)))
}

#let likeness = box(width: 62pt, height: 78pt, stroke: 0.6pt + ink, {
  let outline = (paint: faint, thickness: 0.6pt, dash: "dotted")
  place(center + top, dy: 11pt, ellipse(width: 24pt, height: 29pt, stroke: outline))
  place(curve(stroke: outline, curve.move((8pt, 63pt)), curve.cubic((9pt, 37pt), (53pt, 37pt), (54pt, 63pt))))
  place(center + bottom, dy: -5pt, caps("Any species", size: 5.5pt))
})

#let identity(kicker, name, particulars) = {
  letterhead(kicker, name)
  block(above: 0pt, grid(columns: (1fr, 104pt), gutter: 12pt,
    block(width: 100%, radius: 8pt, stroke: 1.1pt + ink, inset: 10pt, grid(columns: (auto, 1fr), gutter: 12pt, likeness,
      stack(spacing: 9pt, caps("Identity card", fill: accent, weight: "bold"), headline(name, size: 21pt, draw: strong), particulars))),
    align(center, stack(spacing: 3pt, move(dx: 12pt, seal), stamp("Exists", "Until further notice", -8deg)))))
}

#let part = counter("part")
#let section(words) = part.step() + block(width: 100%, stroke: (bottom: 0.9pt + ink), grid(columns: 2, gutter: 0.55em, align: horizon,
  box(stroke: 0.9pt + ink, inset: (x: 0.35em, y: 0.32em), caps(context part.display("01"), size: 0.78em, fill: ink, weight: "bold")),
  text(font: heading-font, weight: "bold", tracking: 0.05em, fill: accent, upper(words))))
#let frame(body) = block(width: 100%, inset: 0.8em, stroke: (paint: ink, thickness: 0.6pt, dash: "dashed"), body)
