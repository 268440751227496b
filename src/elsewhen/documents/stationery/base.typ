// A game's colours and fonts. Each mood's file begins with these, and replaces the pieces that it draws differently.
// Paper stays white, surfaces are outlines, and nothing is told by colour alone.
#let (look, paper) = json("look.json")
#let (accent, second) = (rgb(look.light.accent), rgb(look.light.second))
// Text is black or grey, since a printer mixes any other dark from all of its inks.
#let (ink, faint) = (black, luma(32%))
#let tint = accent.lighten(93%)
#let hair = 0.4pt + accent.lighten(55%)
#let serif = "Libertinus Serif"
#let mono = "DejaVu Sans Mono"
#let (heading-font, text-font, label-font) = (look.heading_font, look.text_font, look.label_font).map(
  name => (name, serif).filter(each => each != ""))

#let caps(words, size: 7pt, fill: faint, weight: "regular") = text(
  font: label-font, size: size, fill: fill, weight: weight, style: "normal", tracking: 0.06em, upper(words))

// A long title is set smaller. With none, there is room to write one.
#let headline(title, size: 28pt, draw: words => words) = if title == "" { box(height: size, align(bottom, caps("Name"))) } else {
  let letters = title.clusters().len()
  set par(leading: 0.35em, justify: false)
  text(font: heading-font, size: size * if letters > 100 { 0.43 } else if letters > 26 { 0.64 } else { 1 }, draw(title))
}

// Numbers from 0 to 1 that depend only on some text, so that each name gets an ornament of its own.
#let scatter(words, count) = {
  let state = array(bytes(words)).fold(7, (sum, byte) => calc.rem(sum * 31 + byte, 2147483647))
  for _ in range(count) {
    state = calc.rem(state * 48271 + 11, 2147483647)
    (calc.rem(state, 1000) / 1000,)
  }
}

#let radius = 2pt
#let backdrop = none
#let motto = ""
#let masthead(kicker, title) = block(width: 100%, inset: (bottom: 9pt), stroke: (bottom: 2pt + accent),
  stack(spacing: 11pt, caps(kicker, size: 10pt, fill: accent, weight: "bold"), headline(title, draw: strong)))
// The top of a character sheet.
#let identity(kicker, name, particulars) = masthead(kicker, name) + particulars
#let section(words) = block(width: 100%, inset: (bottom: 3.5pt), stroke: (bottom: 0.9pt + accent),
  caps(words, size: 0.9em, fill: accent, weight: "bold"))
#let frame(body) = block(width: 100%, inset: 0.8em, radius: radius, stroke: 0.6pt + accent, body)
#let track(filled, dots) = range(dots).map(dot => box(circle(radius: 5.5pt, stroke: 0.8pt + accent,
  fill: if dot < filled { accent }))).join(" ")
