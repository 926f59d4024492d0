// How the article reads `report.facts`, and writes and checks what it finds there.
#let facts = study.facts
#let (A, B) = (facts.reported.A, facts.reported.B)
#let (ton, unsw, cic) = ("ton_iot", "unsw_nb15", "cicids2017")
#let sets = (ton, unsw, cic)
#let named(key) = facts.titles.at(key)

#let fit(dataset, experiment, model, protocol: "strict", variant: "", network: "", among: facts.fits) = {
  among.at((dataset, experiment, protocol, variant, network, model).join("|"))
}
#let mean(fit, key) = fit.mean.at(if key in fit.mean { key } else { "metrics." + key })
#let accuracy(fit) = mean(fit, "accuracy")
#let error(fit) = 1 - accuracy(fit)
#let effect(dataset, change, model: "mlp") = facts.effects.at((dataset, change, model).join("|"))
#let timed(..key) = facts.benchmarks.at(key.pos().map(str).join("|"))

#let fixed(value, digits) = {
  let text = str(int(calc.round(calc.abs(value) * calc.pow(10, digits))))
  text = "0" * calc.max(0, digits + 1 - text.len()) + text
  let (whole, rest) = (text.slice(0, text.len() - digits), text.slice(text.len() - digits))
  whole = whole.rev().clusters().chunks(3).map(array.join).join(",").rev()
  (if value < 0 { "−" } else { "" }) + whole + if digits > 0 { "." + rest } else { "" }
}
#let count(value) = fixed(value, 0)
#let pc(share, digits: 2) = fixed(100 * share, digits) + "%"
#let pc0(share) = pc(share, digits: 0)
#let pc1(share) = pc(share, digits: 1)
#let points(share) = (if share >= 0 { "+" } else { "" }) + fixed(100 * share, 2)
#let (least, most) = (values => calc.min(..values), values => calc.max(..values))
#let span(values, written) = written(least(values)) + " to " + written(most(values))
#let listed(values, written) = values.map(written).join(", ", last: " and ")

// A mean in percent, with its standard deviation if there are several seeds.
#let cell(fit, key, digits: 2, of: share => share) = {
  let spread = fit.spread.at(if key in fit.spread { key } else { "metrics." + key })
  fixed(100 * of(mean(fit, key)), digits) + if spread != none { " ± " + fixed(100 * spread, digits) }
}

// A finding stands with its check. One that fails is marked, and the build names it.
#let words(body) = {
  if type(body) == str { body } else if body.has("text") { body.text } else if body.has("children") {
    body.children.map(words).join()
  } else if body.has("body") { words(body.body) } else if body.func() == smartquote { "'" } else { " " }
}
#let found(check, sentence, headline: false) = {
  [#metadata((holds: check, sentence: words(sentence), headline: headline)) <finding>]
  if check { sentence } else { text(red)[*\[No longer true:\]* #sentence] }
}

#let entry(name) = study.exhibits.find(each => each.name == name)
#let shown(name, width: 100%) = {
  let it = entry(name)
  let body = if "image" in it { image(it.image, width: width) } else { cells(it) }
  let stamp = if "image" not in it { emph(it.stamp) }
  [#figure(body, caption: [#it.caption #stamp], placement: auto) #label(name)]
}
#let tabled(name, caption, like, header, rows) = {
  let caption = [#caption #emph(entry(like).stamp)]
  [#figure(cells((header: header, rows: rows)), caption: caption, placement: auto) #label(name)]
}
