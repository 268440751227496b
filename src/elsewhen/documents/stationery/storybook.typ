// A city that is not as you left it. Whatever is drawn has an earlier version, which shows through in a broken line.
#import "base.typ": *

#let radius = 1pt
#let motto = "Correct in the timeline where it was printed."
#let remembered = (paint: second, thickness: 0.6pt, dash: (2pt, 1.6pt))

// Each building is its width, its height and its roof.
#let street(buildings, stroke, fill: none) = {
  let x = 0pt
  for (width, height, roof) in buildings {
    let (w, top) = (width * 1pt, (66 - height) * 1pt)
    let ridge = (
      flat: (curve.line((w, top)),),
      gable: (curve.line((w / 2, top - w / 2.4)), curve.line((w, top))),
      spire: (curve.line((w / 2, top - w * 1.5)), curve.line((w, top))),
      dome: (curve.cubic((0pt, top - w * 0.7), (w, top - w * 0.7), (w, top)),),
      steps: ((w / 4, top), (w / 4, top - 5pt), (w * 0.75, top - 5pt), (w * 0.75, top), (w, top)).map(curve.line),
    ).at(roof)
    place(dx: x, curve(stroke: stroke, fill: fill, curve.move((0pt, 66pt)), curve.line((0pt, top)), ..ridge, curve.line((w, 66pt))))
    if fill != none and roof == "spire" {
      place(dx: x + w / 2 - 4pt, dy: top + 3pt, circle(radius: 4pt, stroke: 0.6pt + ink))
      place(dx: x + w / 2, dy: top + 7pt, curve(stroke: 0.6pt + ink, curve.move((0pt, -3pt)), curve.line((0pt, 0pt)), curve.line((2pt, 1pt))))
    } else if fill != none {
      for row in range(calc.quo(height - 4, 8)) {
        for column in range(calc.quo(width - 3, 6)) {
          place(dx: x + (4 + column * 6) * 1pt, dy: top + (4 + row * 8) * 1pt, rect(width: 2.2pt, height: 3.4pt,
            stroke: 0.35pt + ink, fill: if calc.rem(row * 3 + column + width, 4) == 0 { accent }))
        }
      }
    }
    x += w
  }
}
#let skyline = box(width: 200pt, height: 66pt, align(top + left, {
  street(((20, 9, "gable"), (18, 34, "flat"), (28, 42, "dome"), (16, 30, "flat"), (20, 58, "steps"), (30, 34, "gable"),
    (12, 44, "spire"), (26, 50, "flat"), (30, 40, "dome")), remembered)
  place(dx: 26pt, street(((22, 13, "gable"), (22, 22, "flat"), (14, 40, "spire"), (28, 20, "gable"), (22, 30, "steps"),
    (28, 14, "flat"), (16, 36, "flat"), (22, 22, "gable")), 0.8pt + ink, fill: white))
}))

// A rule that slips out of line, and goes on as it used to be.
#let slipped(at, thickness) = box(width: 100%, height: 3pt, {
  place(line(length: at, stroke: thickness + ink))
  place(dx: at, dy: 3pt, line(length: 100% - at, stroke: remembered))
})

#let masthead(kicker, title) = block(width: 100%, stack(
  grid(columns: (1fr, auto), gutter: 8pt, align: bottom,
    pad(bottom: 11pt, stack(spacing: 11pt, caps(kicker, size: 9pt, fill: accent, weight: "bold"), headline(title, size: 31pt))),
    skyline),
  line(length: 100%, stroke: 1.6pt + ink), v(2.5pt), slipped(62%, 0.5pt)))
#let identity(kicker, name, particulars) = masthead(kicker, name) + particulars

#let section(words) = stack(spacing: 0.35em, text(font: heading-font, size: 1.3em, weight: "regular", fill: accent, words), slipped(70%, 0.7pt))
#let frame(body) = pad(right: 3pt, bottom: 3pt, block(width: 100%, inset: (top: -3pt, left: -3pt, right: 3pt, bottom: 3pt),
  outset: (top: -3pt, left: -3pt, right: 3pt, bottom: 3pt), stroke: remembered,
  pad(top: 3pt, left: 3pt, right: -3pt, bottom: -3pt, block(width: 100%, inset: 0.8em, fill: white, stroke: 0.6pt + ink, body))))
