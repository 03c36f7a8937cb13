// Kickdoor's own look. A template of yours replaces `front`, `back` or both.

#import "direction.typ": direction, edges, isolated, signed, space-after
#import "emblems.typ": emblem, paths
#import "fit.typ": built-in-fonts, fit, fit-picture

#let paper = rgb("#fbf4e2")
#let ink = rgb("#26190f")
#let edge = 2.6mm
#let safe = 3.2mm // from the cut to any text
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
#let own(colour, usual) = if colour == none { usual } else { rgb(colour) }
#let ink-of(card) = own(card.dress.ink, ink)
#let paper-of(card) = own(card.dress.paper, paper)
#let colour-of(card) = {
  if card.dress.colour != none { return rgb(card.dress.colour) }
  let hue = rgb(hues.at(card.role))
  if card.kind == card.role { hue } else { hue.rotate((turn(card.kind, 7) - 3) * 16deg) }
}

// So much of a colour, on the card's paper.
#let tint(card, colour, share) = if card.dress.paper == none { colour.lighten(100% - share) } else {
  color.mix((colour, share), (paper-of(card), 100% - share), space: rgb)
}

// The card's colour for words, or its ink where that colour would not show.
#let accent(card, colour) = {
  let lightness(colour) = oklab(colour).components().first()
  let contrast = calc.abs(lightness(colour) - lightness(paper-of(card)))
  if card.dress.frame == none and contrast > 35% { colour } else { ink-of(card) }
}

// A picture that fills the card to the cut. The bleed holds its mirror image.
#let covering(card, path, fit) = {
  let whole = box(width: card.width, height: card.height, fit-picture(card, path, card.width, card.height, fit: fit))
  let overlap = 0.1mm // so that no seam shows at the cut
  let around = if card.bleed > 0mm { (-1, 1, 0) } else { (0,) }
  for x in around {
    for y in around {
      place(
        dx: card.bleed + x * (card.width - overlap),
        dy: card.bleed + y * (card.height - overlap),
        scale(x: if x == 0 { 100% } else { -100% }, y: if y == 0 { 100% } else { -100% }, whole),
      )
    }
  }
}

// `place` counts from where a line starts, so the layout has one direction in every language.
#let framed(card, colour, fill, body, picture: none) = {
  set text(dir: ltr)
  place(rect(width: 100%, height: 100%, fill: if picture == none { colour } else { fill }))
  if picture != none { covering(card, picture, "stretch") }
  place(dx: card.bleed + edge, dy: card.bleed + edge, block(
    width: card.width - 2 * edge,
    height: card.height - 2 * edge,
    radius: 2.4mm,
    ..if picture == none { (fill: fill, stroke: 0.7pt + colour.lighten(55%)) },
    body,
  ))
}

// One row of the card: text that shrinks to fit a box of its own.
#let row(card, words, x, y, width, height, sizes, place-at: center) = if words != "" {
  set text(dir: direction(words), ..edges(words))
  place(left, dx: x, dy: y, box(width: width, height: height, align(
    horizon + place-at,
    fit(card, signed(words), words, width, height, sizes: sizes),
  )))
}
#let joined(words) = words.join(" · ", default: "")

// A template may hand on a card with other words than those of its runs.
#let runs-of(words, runs) = if runs.map(array.first).join(default: "") == words { runs } else { ((words, false, false, ""),) }
#let styled(card, words, runs) = for (words, bold, italic, icon) in runs-of(words, runs) {
  let body = if icon == "" { signed(words) } else {
    box(height: 0.66em, move(dy: -0.17em, image(card.icons.at(icon), height: 1em)))
  }
  if bold { body = strong(body) }
  if italic { emph(body) } else { body }
}

#let rules(card) = {
  set par(leading: 0.45em, spacing: 0.75em, linebreaks: "optimized")
  set text(hyphenate: true, costs: (hyphenation: 300%))
  for (index, (heading, words)) in card.paragraphs.enumerate() {
    let (_, runs) = card.styled.at(index, default: ("", ()))
    set text(dir: direction(heading + " " + words), ..edges(words))
    par(if heading != "" { strong(signed(heading)) + space-after(heading) } + styled(card, words, runs))
  }
  set text(dir: direction(card.flavour), ..edges(card.flavour))
  set text(size: 0.92em, fill: tint(card, ink-of(card), 72%))
  if card.flavour != "" { par(emph(styled(card, card.flavour, card.styled_flavour))) }
}

#let picture(card, colour, width, height) = block(
  width: width,
  height: height,
  radius: 1.5mm,
  clip: true,
  fill: if card.dress.frame == none {
    gradient.radial(paper-of(card), tint(card, colour, 24%), radius: 75%, space: rgb)
  },
  align(center + horizon, if card.art != none {
    fit-picture(card, card.art, width, height)
  } else {
    let name = card.called.find(word => word in paths)
    emblem(name, colour.lighten(15%), calc.min(height * 0.78, width * 0.78, card.height / 4))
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
  let (band, title, foot) = if is-link { (5mm, 5mm, 0mm) } else { (6.4mm, 10.5mm, 5mm) }
  let (x, inner) = (2mm, width - 4mm)
  let kind = joined((corners.kind,) + corners.words)
  let small-print = joined((card.version, card.origin).filter(words => words != ""))
  let last = if small-print == "" { 0.3mm } else { 2.1mm }
  let (emblem-size, is-plain) = (band - 1.8mm, card.dress.frame == none)
  let aside = if card.dress.emblem == none { 0mm } else { emblem-size }
  set text(fill: ink-of(card))
  set par(leading: 0.3em)
  framed(card, colour, paper-of(card), picture: card.dress.frame, {
    arrows(card)
    place(dx: inset, dy: inset, block(width: width, height: height, {
      if is-plain {
        place(rect(width: 100%, height: band, fill: tint(card, colour, 28%), radius: (top: 2.3mm)))
      }
      if aside > 0mm {
        place(dx: width - aside - 1.4mm, dy: 0.9mm, fit-picture(card, card.dress.emblem, aside, aside))
      }
      let (top-line, second) = if corners.top == () { (kind, "") } else { (joined(corners.top), kind) }
      {
        set text(weight: "bold", fill: accent(card, colour.darken(25%)), font: card.dress.title_font + built-in-fonts)
        set text(top-edge: 0.9em, bottom-edge: -0.16em) // with room for accents, this near the cut
        set par(leading: 0em)
        let most = if corners.top == () or is-link { (9,) } else { (12, 10.5, 9) }
        row(card, top-line, x + aside, safe - edge, inner - 2 * aside, band - 1.5 * (safe - edge), most + (8, 7, 6, 5))
        set text(fill: ink-of(card), hyphenate: false, top-edge: "cap-height")
        set par(leading: 0.14em)
        row(card, card.name, x, band + 0.6mm, inner, title - 0.9mm, (13, 12, 11, 10, 9, 8, 7, 6, 5))
      }
      let label = if second == "" { 0mm } else { 3.4mm }
      text(fill: accent(card, colour), style: "italic", row(card, second, x, band + title - 0.6mm, inner, label, (7.5, 6.5, 5.5, 4.5)))

      let start = band + title + label
      let has-foot = corners.left + corners.right != ()
      let floor = height - last - if has-foot { foot } else { 0mm }
      let room = floor - start - 1.6mm
      let least = if card.art == none or is-link { 0mm } else { 18mm }
      let words = (card.paragraphs.flatten() + (card.flavour,)).join(" ")
      place(dx: x, dy: start, fit(card, rules(card), words, inner, room - least, around: (sized, spare) => {
        let tall = calc.min(spare + least - 2.5mm, card.height * 0.46)
        if tall >= 9mm { stack(spacing: 2.5mm, picture(card, colour, inner, tall), sized) } else { sized }
      }))

      let small-top = height - (safe - edge) - 1.9mm
      text(fill: tint(card, ink-of(card), 72%), row(card, small-print, x, small-top, inner, 1.5mm, (4, 3.5, 3, 2.5)))
      set text(weight: "bold")
      if has-foot {
        let (left, right) = (joined(corners.left), joined(corners.right))
        place(dx: x, dy: floor, line(length: inner, stroke: 0.4pt + tint(card, colour, 55%)))
        place(dx: x, dy: floor + 1.3mm, fit(
          card, isolated(left) + h(1em) + h(1fr) + box(isolated(right)), left + " " + right, inner, 2.4mm,
          sizes: (8.5, 7.5, 6.5, 5.5, 4.5),
        ))
      }
    }))
  })
}

#let back(card) = {
  if card.dress.back != none { return text(dir: ltr, covering(card, card.dress.back, "cover")) }
  let colour = rgb(backs.at(card.deck, default: "#25606c"))
  if card.deck not in backs { colour = colour.rotate(turn(card.deck, 9) * 40deg) }
  colour = own(card.dress.back_colour, colour)
  let name = if card.deck in paths { card.deck } else if card.role == "space" { "space" } else { "trait" }
  framed(card, colour.darken(35%), gradient.radial(colour.lighten(18%), colour.darken(15%), radius: 80%, space: rgb), {
    set text(fill: paper, weight: "bold", dir: direction(card.deck_name))
    set text(font: card.dress.title_font + built-in-fonts)
    let (words, width) = (upper(card.deck_name), card.width - 2 * edge - 4mm)
    align(center + horizon, stack(
      spacing: card.height / 20,
      emblem(name, paper, calc.min(card.height / 3, width)),
      fit(card, words, words, width, card.height / 3, sizes: (13, 11, 9, 7, 5)),
    ))
  })
}
