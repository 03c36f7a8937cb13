// The colours of a card. Whatever a set leaves open is chosen to show on what it gives.

#let paper = rgb("#fbf4e2")
#let ink = rgb("#26190f")
#let hues = (
  monster: "#8c2a22", enhancer: "#a44e1c", curse: "#54306e", hazard: "#54306e", trait: "#1f5f78",
  item: "#84600f", oneshot: "#a03a62", action: "#38682f", space: "#25408c", room: "#4c4a48",
  link: "#5f4a36",
)
#let backs = (door: "#5a3320", treasure: "#e0b03c")
#let arrow-colours = (
  red: "#d02c24", orange: "#ec8418", yellow: "#d8b800", green: "#2c9a3c", blue: "#2060d0",
  purple: "#8838b0",
)

// WCAG's ratio, from 1 to 21.
#let contrast(one, other) = {
  let (a, b) = (one, other).map(colour => {
    let (red, green, blue, _) = color.linear-rgb(colour).components()
    (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 100% + 0.05
  })
  calc.max(a / b, b / a)
}

// The first that is easy to read on `ground`. Black or white always is.
#let on(ground, ..wishes) = (..wishes.pos(), paper, ink, white, black).find(wish => contrast(wish, ground) >= 4.5)

// So much of a colour, on a ground.
#let tint(colour, share, ground) = color.mix((colour, share), (ground, 100% - share), space: rgb)

// A number below `steps` that is always the same for the same words.
#let turn(words, steps) = calc.rem(words.codepoints().map(str.to-unicode).sum(default: 0), steps)

#let paper-of(card) = {
  if card.dress.paper != none { rgb(card.dress.paper) } else if card.dress.ink != none { on(rgb(card.dress.ink)) } else { paper }
}
#let ink-of(card) = if card.dress.ink != none { rgb(card.dress.ink) } else { on(paper-of(card), ink) }

// Kinds that share a role, and decks with no colour of their own, are told apart by their ids.
#let colour-of(card) = {
  if card.dress.colour != none { return rgb(card.dress.colour) }
  let hue = rgb(hues.at(card.role))
  if card.kind == card.role { hue } else { hue.rotate((turn(card.kind, 7) - 3) * 16deg) }
}
#let back-colour-of(card) = {
  if card.dress.back_colour != none { return rgb(card.dress.back_colour) }
  if card.deck in backs { rgb(backs.at(card.deck)) } else { rgb("#25606c").rotate(turn(card.deck, 9) * 40deg) }
}
