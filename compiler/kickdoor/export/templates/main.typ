// Lays cards out as job.json asks. template.typ says how one card looks.

#import "template.typ": front, back

#let (cards, fonts) = json("cards.json")
#let job = json("job.json")

#set document(keywords: "Made with Kickdoor", date: datetime(year: 2000, month: 1, day: 1))
#set text(font: fonts + ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"))

#let draw((key, is-back), bleed: 0mm) = {
  let card = cards.at(key)
  let (width, height) = card.size.map(length => length * 1mm)
  set text(lang: card.language, region: card.region)
  box(
    width: width + 2 * bleed,
    height: height + 2 * bleed,
    clip: true,
    (if is-back { back } else { front })((..card, width: width, height: height, bleed: bleed)),
  )
}

#let sheet(layout, paper, bleed) = {
  let (width, height) = layout.size.map(length => length * 1mm + 2 * bleed)
  let left = (paper.at(0) - layout.columns * width) / 2
  let top-edge = (paper.at(1) - layout.rows * height) / 2
  for (index, side) in layout.cells.enumerate() {
    let column = calc.rem(index, layout.columns)
    if layout.mirrored { column = layout.columns - 1 - column }
    let row = calc.quo(index, layout.columns)
    place(dx: left + column * width, dy: top-edge + row * height, draw(side, bleed: bleed))
  }
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: 4mm, angle: angle, stroke: 0.3pt))
  let cuts(start, step, count) = range(count)
    .map(n => (start + n * step + bleed, start + (n + 1) * step - bleed))
    .flatten()
  for x in cuts(left, width, layout.columns) {
    mark(x, top-edge - 4.5mm, 90deg)
    mark(x, paper.at(1) - top-edge + 0.5mm, 90deg)
  }
  for y in cuts(top-edge, height, layout.rows) {
    mark(left - 4.5mm, y, 0deg)
    mark(paper.at(0) - left + 0.5mm, y, 0deg)
  }
}

#if "singles" in job {
  for side in job.singles { page(width: auto, height: auto, margin: 0pt, block(draw(side))) }
} else if "pages" in job {
  let paper = job.paper.map(length => length * 1mm)
  for layout in job.pages {
    page(width: paper.at(0), height: paper.at(1), margin: 0pt, sheet(layout, paper, job.bleed * 1mm))
  }
} else if "grid" in job {
  let (width, height) = job.cell.map(pixels => pixels * 1pt)
  set page(width: job.columns * width, height: job.rows * height, margin: 0pt, fill: black)
  for (index, side) in job.grid.enumerate() {
    let (x, y) = cards.at(side.at(0)).size.map(length => length * 1mm)
    place(
      dx: calc.rem(index, job.columns) * width,
      dy: calc.quo(index, job.columns) * height,
      scale(x: width / x * 100%, y: height / y * 100%, origin: top + left, draw(side)),
    )
  }
} else if "glyphs" in job {
  job.glyphs.map(glyph => "o" + glyph).join(" ")
} else {
  image(cards.at(job.art).art, width: 1cm)
}
