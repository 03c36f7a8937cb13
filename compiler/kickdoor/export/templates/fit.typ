// Shrinks text until it fits, and leaves a mark for Kickdoor to report if it cannot.

#let built-in-fonts = ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono")

#let trouble(card, what, word: "", ..more) = [#metadata((key: card.key, trouble: what, word: word, ..more.named()))<trouble>]

// A picture of the card's, which is reported if it is too coarse for its box.
#let fit-picture(card, path, width, height, fit: "contain") = {
  place(trouble(card, "picture", word: path, inches: (width.inches(), height.inches()), fit: fit))
  image(path, width: width, height: height, fit: fit)
}

// Needs a context. A word is too wide if its lines, however it is hyphenated, cannot hold it.
#let too-wide(words, width, style) = {
  words.split(regex("[\\s--\\u{a0}]+")).filter(word => word.len() > 7).filter(word => {
    let whole = measure(style(word))
    if whole.width <= width { return false }
    let step = measure(style[x\ x]).height - measure(style[x]).height
    let lines = 1 + calc.round((measure(style(word), width: width).height - whole.height) / step)
    lines * width < whole.width
  })
}

// `words` is all the text of `body`. `around` gets the sized text and the height that is left.
#let fit(
  card,
  body,
  words,
  width,
  height,
  sizes: (9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5),
  around: (sized, spare) => sized,
) = context {
  for size in sizes {
    let style = text.with(size: size * 1pt)
    let needed = measure(block(width: width, style(body))).height
    let is-last = size == sizes.last()
    if needed > height and not is-last { continue }
    let wide = too-wide(words, width, style)
    if wide != () and not is-last { continue }
    if needed > height { trouble(card, "overflow") }
    for word in wide { trouble(card, "wide", word: word) }
    around(block(width: width, style(body)), height - needed)
    break
  }
}
