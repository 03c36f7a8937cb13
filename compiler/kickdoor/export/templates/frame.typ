// Kickdoor's own look. A template of yours replaces `front`, `back` or both.

#import "direction.typ": direction, isolated, signed
#import "emblems.typ": emblem, paths
#import "fit.typ": fit

#let paper = rgb("#fbf4e2")
#let ink = rgb("#26190f")
#let edge = 2.6mm
#let hues = (
  monster: "#8c2a22", enhancer: "#ad5420", curse: "#54306e", hazard: "#54306e", trait: "#1f5f78",
  item: "#8a6412", oneshot: "#a03a62", action: "#38682f", space: "#25408c", room: "#4c4a48",
  link: "#5f4a36",
)
#let backs = (door: "#5a3320", treasure: "#a87812")
#let arrow-colours = (
  red: "#d02c24", orange: "#ec8418", yellow: "#d8b800", green: "#2c9a3c", blue: "#2060d0",
  purple: "#8838b0",
)

// Kinds that share a role, and decks with no colour of their own, are told apart by their ids.
#let turn(id, steps) = calc.rem(id.codepoints().map(str.to-unicode).sum(), steps)
#let colour-of(card) = {
  let hue = rgb(hues.at(card.role))
  if card.kind == card.role { hue } else { hue.rotate((turn(card.kind, 7) - 3) * 16deg) }
}

// `place` counts from where a line starts, so the layout has one direction in every language.
#let framed(card, colour, fill, body) = {
  set text(dir: ltr)
  place(rect(width: 100%, height: 100%, fill: colour))
  place(dx: card.bleed + edge, dy: card.bleed + edge, block(
    width: card.width - 2 * edge,
    height: card.height - 2 * edge,
    radius: 2.4mm,
    fill: fill,
    stroke: 0.7pt + colour.lighten(55%),
    body,
  ))
}

// One row of the card: text that shrinks to fit a box of its own.
#let row(card, words, x, y, width, height, sizes, place-at: center) = if words != "" {
  set text(dir: direction(words))
  place(left, dx: x, dy: y, box(width: width, height: height, align(
    horizon + place-at,
    fit(card, signed(words), words, width, height, sizes: sizes),
  )))
}
#let joined(words) = words.join(" · ", default: "")

#let rules(card) = {
  set par(leading: 0.45em, spacing: 0.75em, linebreaks: "optimized")
  set text(hyphenate: true, costs: (hyphenation: 300%))
  for (heading, words) in card.paragraphs {
    set text(dir: direction(heading + " " + words))
    par(if heading != "" { strong(signed(heading)) + " " } + signed(words))
  }
  set text(dir: direction(card.flavour))
  if card.flavour != "" { par(text(size: 0.92em, fill: ink.lighten(28%), emph(signed(card.flavour)))) }
}

#let picture(card, colour, width, height) = block(
  width: width,
  height: height,
  radius: 1.5mm,
  clip: true,
  fill: gradient.radial(paper, colour.lighten(76%), radius: 75%, space: rgb),
  align(center + horizon, if card.art != none {
    image(card.art, width: width, height: height, fit: "contain")
  } else {
    let name = card.called.find(word => word in paths)
    emblem(name, colour.lighten(15%), calc.min(height * 0.78, 22mm))
  }),
)

#let arrows(card) = for (way, angle, side) in (
  ("north", 0deg, top + center), ("east", 90deg, right + horizon),
  ("south", 180deg, bottom + center), ("west", 270deg, left + horizon),
) {
  let own = card.arrows.filter(arrow => arrow.at(2) == way).map(((id, name, _)) => stack(
    spacing: 0.3mm,
    align(center, polygon(
      fill: rgb(arrow-colours.at(id, default: "#999999")),
      stroke: 0.3pt + ink,
      (0mm, 2.4mm), (2.6mm, 0mm), (5.2mm, 2.4mm),
    )),
    align(center, text(size: 4.5pt, name)),
  ))
  place(side, pad(0.5mm, rotate(angle, reflow: true, stack(dir: ltr, spacing: 2mm, ..own))))
}

#let front(card) = {
  let (colour, corners) = (colour-of(card), card.corners)
  let is-link = card.shape == "link"
  let inset = if card.shape == "room" { 6mm } else { 0mm }
  let (width, height) = (card.width - 2 * (edge + inset), card.height - 2 * (edge + inset))
  let (band, title, foot) = if is-link { (4.4mm, 5mm, 0mm) } else { (6.4mm, 10.5mm, 5mm) }
  let (x, inner) = (2mm, width - 4mm)
  let kind = joined((corners.kind,) + corners.words)
  set text(fill: ink)
  set par(leading: 0.3em)
  framed(card, colour, paper, {
    arrows(card)
    place(dx: inset, dy: inset, block(width: width, height: height, {
      place(rect(width: 100%, height: band, fill: colour.lighten(72%), radius: (top: 2.3mm)))
      let (top-line, second) = if corners.top == () { (kind, "") } else { (joined(corners.top), kind) }
      {
        set text(weight: "bold", fill: colour.darken(25%))
        let most = if corners.top == () or is-link { (9,) } else { (12, 10.5, 9) }
        row(card, top-line, x, 0mm, inner, band, most + (8, 7, 6, 5))
        set text(fill: ink, hyphenate: false)
        row(card, card.name, x, band + 0.5mm, inner, title - 0.5mm, (13, 12, 11, 10, 9, 8, 7, 6, 5))
      }
      let label = if second == "" { 0mm } else { 3.4mm }
      text(fill: colour, style: "italic", row(card, second, x, band + title - 0.6mm, inner, label, (7.5, 6.5, 5.5, 4.5)))

      let start = band + title + label
      let room = height - start - foot - 1.6mm
      let least = if card.art == none or is-link { 0mm } else { 18mm }
      let words = (card.paragraphs.flatten() + (card.flavour,)).join(" ")
      place(dx: x, dy: start, fit(card, rules(card), words, inner, room - least, around: (sized, spare) => {
        let tall = calc.min(spare + least - 2.5mm, 40mm)
        if tall >= 9mm { stack(spacing: 2.5mm, picture(card, colour, inner, tall), sized) } else { sized }
      }))

      set text(weight: "bold")
      if corners.left + corners.right != () {
        let (left, right) = (joined(corners.left), joined(corners.right))
        place(dx: x, dy: height - foot, line(length: inner, stroke: 0.4pt + colour.lighten(45%)))
        place(dx: x, dy: height - foot + 1.4mm, fit(
          card, isolated(left) + h(1em) + h(1fr) + box(isolated(right)), left + " " + right, inner, 2.4mm,
          sizes: (8.5, 7.5, 6.5, 5.5, 4.5),
        ))
      }
    }))
  })
  set text(fill: paper)
  let (left-edge, length) = (card.bleed + edge, card.width - 2 * edge)
  row(card, card.origin, left-edge, card.bleed + card.height - edge, length, edge - 0.5mm, (4, 3.5, 3, 2.5))
}

#let back(card) = {
  let colour = rgb(backs.at(card.deck, default: "#25606c"))
  if card.deck not in backs { colour = colour.rotate(turn(card.deck, 9) * 40deg) }
  let name = if card.deck in paths { card.deck } else if card.role == "space" { "space" } else { "trait" }
  framed(card, colour.darken(35%), gradient.radial(colour.lighten(18%), colour.darken(15%), radius: 80%, space: rgb), {
    set text(fill: paper, weight: "bold", dir: direction(card.deck_name))
    let (words, width) = (upper(card.deck_name), card.width - 2 * edge - 4mm)
    align(center + horizon, stack(
      spacing: card.height / 20,
      emblem(name, paper, card.height / 3),
      fit(card, words, words, width, card.height / 3, sizes: (13, 11, 9, 7, 5)),
    ))
  })
}
