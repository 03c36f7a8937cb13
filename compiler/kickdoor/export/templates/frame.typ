// Kickdoor's own look. A template of yours replaces `front`, `back` or both.

#import "colours.typ": arrow-colours, back-colour-of, colour-of, contrast, ink, ink-of, on, paper-of, tint
#import "direction.typ": direction, edges, isolated, signed, signed-number, space-after
#import "emblems.typ": rosette, sign, signs
#import "fit.typ": built-in-fonts, fit, fit-picture, trouble

#let edge = 3.2mm // from the cut to anything but plain colour, since a shop's cut may be that far off
#let margin = 1.8mm // from there to the text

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

#let is-small(card) = card.width < 50mm or card.height < 65mm
#let gap(card) = if is-small(card) { 1.3mm } else { 2.2mm }
#let joined(words) = words.filter(each => each != "").join("\u{a0}· ", default: "")
#let letters(words) = lower(words).replace(regex("[^\\p{L}\\p{N}]"), "")

// Centred text that shrinks to fit.
#let row(card, words, width, height, sizes) = if words != "" {
  set text(dir: direction(words), ..edges(words))
  fit(card, align(center, signed(words)), words, width, height, sizes: sizes)
}

// A number that starts a sentence does not end a line.
#let tied(words) = words.replace(regex("(\\. [+−]\\d+) "), found => found.captures.first() + "\u{a0}")

// A template may hand on a card with other words than those of its runs.
#let runs-of(words, runs) = if runs.map(array.first).join(default: "") == words { runs } else { ((words, false, false, ""),) }
#let styled(card, words, runs) = for (words, bold, italic, icon) in runs-of(words, runs) {
  let body = if icon == "" { tied(signed(words)) } else {
    box(height: 0.66em, move(dy: -0.17em, image(card.icons.at(icon), height: 1em)))
  }
  if bold { body = strong(body) }
  if italic { emph(body) } else { body }
}

// Nothing is said twice: a text that only repeats the kind, or a heading that only repeats the name.
// A monster keeps its headings, in case it is named for its Bad Stuff.
#let paragraphs(card) = card.paragraphs.enumerate().map(((index, (heading, words))) => (
  if letters(heading) == letters(card.name) and card.role != "monster" { "" } else { heading },
  words,
  card.styled.at(index, default: ("", ())).last(),
)).filter(((heading, words, _)) => letters(heading + words) != letters(card.corners.kind) or card.corners.kind == "")

#let rules(card, said, is-short, is-long, faint) = {
  set par(leading: if is-long { 0.42em } else { 0.48em }, spacing: 0.85em, linebreaks: "optimized")
  set text(hyphenate: not is-short, costs: (hyphenation: if is-long { 200% } else { 1500% }))
  set align(if is-short { center } else { start })
  for (heading, words, runs) in said {
    set text(dir: direction(heading + " " + words), ..edges(words))
    show signed-number: set text(weight: "bold")
    par(if heading != "" { strong(signed(heading)) + space-after(heading) } + styled(card, words, runs))
  }
  set text(dir: direction(card.flavour), ..edges(card.flavour))
  set text(size: 0.88em, fill: faint)
  if card.flavour != "" { par(emph(styled(card, card.flavour, card.styled_flavour))) }
}

// The art, or else a rosette between two rules, over the text. Both are in the middle of their room.
#let middle(card, colour, sized, width, spare) = {
  let apart = if measure(sized).height > 0mm { 3mm } else { 0mm }
  let (tall, above) = (spare - apart, none)
  if card.art != none {
    tall = calc.min(tall, width * 0.75)
    above = fit-picture(card, card.art, width, tall)
  } else if tall >= 7mm {
    tall = calc.min(tall * 0.85, width * if apart == 0mm { 0.66 } else { 0.44 })
    let rule = line(length: 100%, stroke: 0.4pt + tint(colour, 55%, paper-of(card)))
    let drawn = rosette(card.name, colour, paper-of(card), tall)
    above = grid(columns: (1fr, auto, 1fr), align: horizon, gutter: 2mm, rule, drawn, rule)
  }
  if above == none { v(spare / 2) + sized } else {
    let left-over = spare - apart - tall
    if apart == 0mm { v(left-over * 0.45) + above } else {
      v(left-over * 0.32) + stack(spacing: apart + left-over * 0.2, above, sized)
    }
  }
}

#let heading-of(card, kind, accent, width) = {
  set text(hyphenate: false)
  set par(leading: 0.36em)
  let (height, large) = if is-small(card) { (5.5mm, ()) } else { (8.5mm, (14, 13, 12, 11)) }
  let name = row(card, card.name, width, height, large + (10, 9, 8, 7, 6, 5))
  text(weight: "bold", font: card.dress.title_font + built-in-fonts, name)
  if kind != "" {
    v(1.9mm)
    text(fill: accent, tracking: 0.06em, row(card, upper(kind), width, 4.5mm, (6.5, 5.5, 5)))
  }
}

// Tags are rules, so they stand with the slot and the hands.
#let foot-of(card, colour, faint, width) = {
  let (one, other) = (joined(card.corners.left + card.corners.words), joined(card.corners.right))
  let small-print = joined((card.version, card.origin))
  set par(leading: 0.35em)
  v(if one + other + small-print == "" { 0.5mm } else { gap(card) })
  if one + other != "" {
    line(length: width, stroke: 0.4pt + tint(colour, 55%, paper-of(card)))
    v(1.5mm)
    let both = grid(columns: (1fr, auto), gutter: 0.8em, align: bottom, isolated(one), isolated(other))
    text(weight: "bold", context {
      let whole = measure(text(size: 1pt, one + "M" + other)).width
      let large = (9, 8).filter(size => size * whole <= width and not is-small(card)) // on one line
      fit(card, both, one + " " + other, width, 7mm, sizes: large + (7, 6, 5))
    })
    if small-print != "" { v(1.4mm) }
  }
  if small-print != "" {
    let sizes = if card.origin == "" { (6, 5) } else { (5,) }
    text(fill: faint, row(card, small-print, width, 6mm, sizes))
  }
}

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
    align(center, text(size: 5pt, name)),
  ))
  place(side, pad(0.5mm, rotate(angle, reflow: true, stack(dir: ltr, spacing: 2mm, ..own))))
}

#let front(card) = {
  let (colour, paper, ink) = (colour-of(card), paper-of(card), ink-of(card))
  let is-plain = card.dress.frame == none
  let accent = if is-plain { on(paper, colour, ink) } else { ink }
  let faint = on(paper, tint(ink, 75%, paper), ink)
  let band = if is-small(card) { 5.6mm } else { 7.6mm }
  let (width, height) = (card.width - 2 * edge, card.height - 2 * edge - band)
  let inset = margin + if card.shape == "room" { 4.5mm } else { 0mm } // for its arrows
  let (inner, tall) = (width - 2 * inset, height - 2 * inset - 1mm)
  let (top-line, kind) = (joined(card.corners.top), card.corners.kind)
  if top-line == "" or is-small(card) { (top-line, kind) = (joined((kind, top-line)), "") }

  // `place` counts from where a line starts, so the layout has one direction in every language.
  set text(dir: ltr, fill: ink)
  set block(spacing: 0pt)
  place(rect(width: 100%, height: 100%, fill: if is-plain { colour } else { paper }))
  if not is-plain { covering(card, card.dress.frame, "stretch") }
  if is-plain and contrast(ink, paper) < 3 { place(trouble(card, "faint")) }
  let put(x, y, body) = place(dx: card.bleed + edge + x, dy: card.bleed + edge + y, body)
  put(0mm, band, block(width: width, height: height, radius: 2.2mm, fill: if is-plain { paper }, arrows(card)))

  let (high, low) = (0.8mm, band - 2mm) // from 4 mm in, which a frame leaves clear
  let aside = if card.dress.emblem == none { 0mm } else { low }
  if aside > 0mm {
    let drawn = fit-picture(card, card.dress.emblem, aside - 1mm, aside - 1mm)
    put(width - aside - high, high, box(inset: 0.5mm, radius: 1mm, fill: if is-plain { paper }, drawn))
  }
  put(margin + aside, high, box(width: width - 2 * (margin + aside), height: low, align(horizon, {
    set text(weight: "bold", fill: if is-plain { on(colour) } else { ink }, font: card.dress.title_font + built-in-fonts)
    set text(top-edge: 0.84em, bottom-edge: -0.16em) // with room for accents
    set par(leading: 0em)
    row(card, top-line, width - 2 * (margin + aside), low, (15, 13, 11.5, 10, 8, 7, 6, 5))
  })))

  let least = if card.art == none { 0mm } else if is-small(card) { 10mm } else { 18mm }
  let said = paragraphs(card)
  let words = (..said.map(((heading, words, _)) => heading + " " + words), card.flavour).join(" ")
  let (length, joke) = (words, card.flavour).map(each => each.clusters().len())
  let (is-short, is-long) = (length - joke <= 72 and length <= 150, length > 260)
  let body = rules(card, said, is-short, is-long, faint)
  let around(sized, spare) = block(width: inner, middle(card, accent, sized, inner, calc.max(spare, 0mm) + least))
  // A long text in large type would crowd the card.
  let most = if is-small(card) or is-long { 9 } else if is-short { 11 } else { 10 }
  if card.art != none { most = calc.max(most - 1.5, 9) }
  let sizes = (11, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5).filter(size => size <= most)
  put(inset, band + inset + 1mm, block(width: inner, height: tall, {
    heading-of(card, kind, accent, inner)
    v(gap(card) + 0.3mm)
    block(height: 1fr, layout(room => fit(card, body, words, inner, room.height - least, sizes: sizes, around: around)))
    foot-of(card, accent, faint, inner)
  }))
}

// It has no border, which would show a cut or a printer that is off.
#let back(card) = {
  set text(dir: ltr)
  if card.dress.back != none { return covering(card, card.dress.back, "cover") }
  let (colour, words, width) = (back-colour-of(card), upper(card.deck_name), card.width - 2 * (edge + margin))
  let (drawn, size) = (on(colour), calc.min(width * 0.92, card.height * 0.52))
  let has-sign = card.deck in signs
  set text(fill: drawn, weight: "bold", tracking: 0.08em, font: card.dress.title_font + built-in-fonts)
  block(width: 100%, height: 100%, fill: colour, align(center + horizon, stack(
    spacing: card.height / 16,
    box({
      rosette(card.deck, drawn, colour, size, heart: if has-sign { 25 } else { 0 })
      if has-sign { place(center + horizon, sign(card.deck, drawn, size * 0.32)) }
    }),
    row(card, words, width, card.height / 6, (16, 13, 11, 9, 7, 5)),
  )))
}
