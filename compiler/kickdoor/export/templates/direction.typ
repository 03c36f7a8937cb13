// Each text runs the way of its own words: a Hebrew card may still hold English ones, or the reverse.

#let leftward = regex("[\\p{Hebrew}\\p{Arabic}\\p{Syriac}\\p{Thaana}\\p{Nko}\\p{Adlam}]")

// That of most of the words, or else of the first.
#let direction(words) = {
  if not words.contains(leftward) { return ltr }
  let votes = words.matches(regex("[\\p{L}\\p{M}]+")).map(word => if word.text.contains(leftward) { 1 } else { -1 })
  if 2 * votes.sum(default: 0) + votes.at(0, default: 0) > 0 { rtl } else { ltr }
}

// A hyphen before a number is easy to miss, so it becomes a minus. A sign stays to the left of its
// number, where Unicode's rules alone would print "3+".
#let signed-number = regex("\\B[-+−]\\d+")
#let signed(words) = words.replace(signed-number, found => {
  let number = found.text.replace("-", "−")
  if words.contains(leftward) { "\u{2066}" + number + "\u{2069}" } else { number }
})

// Chinese, Japanese and Korean letters fill their line, and their marks hold their own space.
#let is-square(words) = words.contains(regex("[\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}]"))
#let edges(words) = if is-square(words) { (top-edge: 0.86em, bottom-edge: -0.1em) } else { (:) }
#let space-after(words) = if not words.ends-with(regex("[\\u{3000}-\\u{303f}\\u{ff01}-\\u{ff60}]")) { " " }

// For a text that shares its line with another.
#let isolated(words) = if words.contains(leftward) {
  if direction(words) == rtl { "\u{2067}" } else { "\u{2066}" } + signed(words) + "\u{2069}"
} else { signed(words) }
