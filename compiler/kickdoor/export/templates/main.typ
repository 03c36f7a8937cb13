// Puts cards on pages as the job asks. template.typ says how one card looks.

#import "template.typ": front, back
#import "fit.typ": built-in-fonts

#let job = json(bytes(sys.inputs.job))
#let mm(lengths) = lengths.map(length => length * 1mm)

#set text(font: built-in-fonts)

#let draw(card, is-back, (width, height), bleed) = {
  set text(lang: card.language, region: card.region, font: card.dress.font + built-in-fonts)
  box(
    width: width + 2 * bleed,
    height: height + 2 * bleed,
    clip: true,
    (if is-back { back } else { front })((..card, width: width, height: height, bleed: bleed)),
  )
}

#let cell((key, is-back, x, y, size, bleed, shown)) = {
  let ((x, y, bleed), (width, height), (across, down)) = (mm((x, y, bleed)), mm(size), mm(shown))
  let card = draw(job.cards.at(key), is-back, (width, height), bleed)
  place(dx: x - across, dy: y - down, if across == bleed and down == bleed { card } else {
    let inner = place(dx: across - bleed, dy: down - bleed, card)
    box(width: width + 2 * across, height: height + 2 * down, clip: true, inner)
  })
}

// Black on white, to show on any colour of bleed.
#let mark((x, y, to-x, to-y)) = for stroke in (0.9pt + white, 0.3pt + black) {
  place(line(start: (x, y), end: (to-x, to-y), stroke: stroke))
}

#if "pages" in job {
  for ((width, height), cells, marks) in job.pages {
    page(width: width * 1mm, height: height * 1mm, margin: 0pt, {
      cells.map(cell).join()
      marks.map(mm).map(mark).join()
    })
  }
} else if "glyphs" in job {
  job.glyphs.map(glyph => "o" + glyph).join(" ")
} else if "picture" in job {
  page(width: auto, height: auto, margin: 0pt, fill: none, image(job.picture, width: job.width * 1pt))
}
