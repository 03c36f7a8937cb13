// Drawings on a square of 100: a rosette, which depicts nothing and so is never wrong, and the decks' signs.

#import "colours.typ": tint, turn

#let signs = (
  door: "M20 94V40Q20 8 50 8 80 8 80 40V94Z M38 19V88H41V17Z M59 17V88H62V19Z M70 54a4 4 0 1 0 .1 0Z",
  treasure: "M10 46Q10 18 32 18H68Q90 18 90 46H58V40H42V46Z M10 52H42V66H58V52H90V86H10Z M46 44H54V62H46Z",
  room: "M8 90V34L50 10 92 34V90H78V44H66V90H56V44H44V90H34V44H22V90Z",
  link: "M14 92V44Q14 8 50 8 86 8 86 44V92H70V46Q70 24 50 24 30 24 30 46V92Z",
)

#let drawing(shapes, size) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>" + shapes + "</svg>"),
  width: size,
  height: size,
)

#let sign(deck, colour, size) = drawing(
  "<path fill-rule='evenodd' fill='" + colour.to-hex() + "' d='" + signs.at(deck) + "'/>",
  size,
)

// Its points and its ring follow from `name`, so that cards are told apart. `heart` is a radius.
#let rosette(name, colour, ground, size, heart: 0) = {
  let seed = turn(name, 60)
  let count = if heart == 0 { (4, 8, 10, 4, 8).at(calc.rem(seed, 5)) } else { 12 }
  let (ring, depth) = (calc.rem(seed, 3), calc.rem(seed, 4))
  let paint(share) = " fill='" + tint(colour, share, ground).to-hex() + "'"
  let disc(radius, share) = "<circle r='" + str(radius) + "'" + paint(share) + "/>"
  let shape(share, ..points) = "<polygon points='" + points.pos().map(repr).join(" ") + "'" + paint(share) + "/>"
  let around(count, offset, shapes) = range(count).map(n => {
    "<g transform='rotate(" + str((n + offset) * 360 / count) + ")'>" + shapes + "</g>"
  }).join()
  // Each point has a lit and a shaded half, as on a compass.
  let star(count, offset, length, waist, lit, shaded) = {
    let (x, y) = (waist * calc.sin(180deg / count), waist * calc.cos(180deg / count))
    around(count, offset, shape(lit, 0, 0, x, y, 0, length) + shape(shaded, 0, 0, -x, y, 0, length))
  }
  let waist = calc.max(heart, 7 + count * 0.6 + depth * 1.5)
  let shapes = (
    disc(43, 0%), disc(41.3, 16%),
    (
      around(count * 4, 0.5, "<circle cy='38' r='1.1' stroke='none'" + paint(100%) + "/>"),
      around(48, 0, "<path d='M0 34.5V41.3'/>"),
      around(24, 0, shape(45%, 4.5, 34.2, 0, 41, -4.5, 34.2)),
    ).at(ring),
    disc(34.5, 0%),
    if count < 10 and heart == 0 { star(2 * count, 0.5, 29, waist + 3, 0%, 16%) },
    star(count, 0.5, if heart == 0 { 34.5 } else { 41 }, waist + 2, 12%, 36%),
    star(count, 0, 49, waist, 0%, 70%),
    if heart == 0 { disc(5, 0%) + disc(2.2, 100%) } else { disc(heart, 0%) + disc(heart - 1.7, 0%) },
  )
  let line = " stroke='" + colour.to-hex() + "' stroke-width='" + str(15mm / size) + "' stroke-linejoin='round'"
  drawing("<g transform='translate(50 50)'" + line + ">" + shapes.join() + "</g>", size)
}
