// A star chart: fine lines, wide letters, and a constellation for each name.
#import "base.typ": *

#let radius = 9pt
#let motto = "The light left a long time ago."
#let dotted = (paint: accent, thickness: 0.7pt, dash: (0pt, 3pt), cap: "round")

#let star(x, y, reach, fill: accent) = place(top + left, dx: x, dy: y, polygon(fill: fill, ..range(8).map(point => {
  let length = if calc.even(point) { reach } else { reach / 4.5 }
  (length * calc.sin(point * 45deg), length * calc.cos(point * 45deg))
})))
#let joined(points) = place(top + left, curve(stroke: 0.45pt + accent, curve.move(points.first()), ..points.slice(1).map(curve.line)))

#let sky(words) = box(width: 200pt, height: 66pt, clip: true, align(top + left, {
  for ring in (46pt, 84pt, 126pt) { place(dx: 176pt - ring, dy: 76pt - ring, circle(radius: ring, stroke: if ring == 84pt { dotted } else { hair })) }
  for (x, y, size) in scatter("sky" + words, 180).chunks(3) {
    place(dx: calc.sqrt(x) * 197pt, dy: y * 64pt, circle(radius: 0.25pt + size * size * 0.6pt, fill: faint))
  }
  let points = scatter(words, 14).chunks(2).enumerate().map(((at, (x, y))) => ((14 + at * 26 + x * 18) * 1pt, (11 + y * 44) * 1pt))
  joined(points + (points.at(4),))
  for (at, (x, y)) in points.enumerate() {
    place(dx: x - 3.5pt, dy: y - 3.5pt, circle(radius: 3.5pt, fill: white))
    if at == 4 { star(x, y, 11pt, fill: second) } else { star(x, y, 3.5pt + calc.rem(at, 3) * 1pt) }
  }
}))

#let masthead(kicker, title) = block(width: 100%, stroke: (bottom: 0.6pt + accent), grid(columns: (1fr, auto), gutter: 8pt, align: bottom,
  pad(bottom: 11pt, stack(spacing: 12pt, text(tracking: 0.3em, size: 8.5pt, fill: accent, font: label-font, upper(kicker)),
    headline(title, draw: words => text(weight: 300, tracking: 0.06em, words)))),
  sky(title)))
#let identity(kicker, name, particulars) = masthead(kicker, name) + particulars

#let section(words) = pad(bottom: 2pt, grid(columns: (auto, auto, 1fr), column-gutter: 0.5em, align: horizon,
  box(width: 9pt, height: 9pt, star(4.5pt, 4.5pt, 5pt, fill: second)),
  text(font: heading-font, size: 0.95em, weight: 500, tracking: 0.12em, fill: accent, upper(words)), line(length: 100%, stroke: dotted)))
#let frame(body) = block(width: 100%, inset: 0.85em, radius: radius, stroke: 0.5pt + accent, {
  place(top + right, dx: -14pt, dy: -0.85em, { place(dx: -6pt, dy: -6pt, circle(radius: 6pt, fill: white)); star(0pt, 0pt, 5pt) })
  body
})

// Stars to fill in with a pencil.
#let track(filled, dots) = layout(room => box(width: 100%, height: 24pt, if dots > 0 {
  let step = calc.min(22pt, (room.width - 10pt) / dots)
  let points = range(dots).map(dot => (5pt + dot * step, (12, 5, 15, 19, 8, 13, 5, 18).at(calc.rem(dot, 8)) * 1pt))
  joined(points)
  for (dot, (x, y)) in points.enumerate() {
    place(top + left, dx: x - 4.5pt, dy: y - 4.5pt, circle(radius: 4.5pt, fill: white, stroke: 0.7pt + accent))
    if dot < filled { star(x, y, 8pt) }
  }
}))
