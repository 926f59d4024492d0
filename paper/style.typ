// What the article and the report of exhibits share. `iot-ids paper` puts it before each.
#let study = json(bytes(sys.inputs.study))
#let settings = study.settings
#let title = "Deep-learning intrusion detection for IoT networks: two studies, repeated"

#let styled(body) = {
  set document(title: title, author: "The iot_ids developers")
  set page(
    paper: "a4",
    margin: (x: 1.9cm, top: 2cm, bottom: 2.3cm),
    footer: context grid(
      columns: (1fr, auto),
      gutter: 1em,
      text(7pt, fill: luma(90), study.stamp),
      counter(page).display(),
    ),
  )
  set text(10pt, lang: "en", region: "gb")
  set par(justify: true)
  set heading(numbering: "1.1")
  show heading: set block(above: 1.4em, below: 0.8em)
  show figure: set block(above: 1.3em, below: 1.3em)
  show figure.caption: it => align(left, text(8.5pt, it))
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.caption.where(position: top): it => block(sticky: true, width: 100%, it)
  body
}

#let is-number(cell) = cell.match(regex("^[\\[≥ ]*[-+]?[\\d,]*\\d[^a-zA-Z]*$|^–$|^$")) != none

#let is-long(entry) = entry.rows.len() > 24

// A rule parts the groups. Their first cell is not repeated, unless the table may run over a page.
#let cells(entry) = {
  set text(7.8pt, hyphenate: false)
  set par(justify: false)
  let firsts = entry.rows.map(row => row.first())
  let starts = range(firsts.len()).map(i => i == 0 or firsts.at(i) != firsts.at(i - 1))
  table(
    columns: entry.header.len(),
    align: range(entry.header.len()).map(i => {
      if entry.rows.all(row => is-number(row.at(i))) { right } else { left }
    }),
    stroke: none,
    inset: (x: 4.5pt, y: 2.3pt),
    table.hline(stroke: 0.7pt),
    table.header(..entry.header.map(strong)),
    table.hline(stroke: 0.4pt),
    ..for (i, row) in entry.rows.enumerate() {
      if i > 0 and starts.at(i) and false in starts { (table.hline(stroke: 0.2pt + luma(160)),) }
      (if starts.at(i) or is-long(entry) { row.first() } else { "" }, ..row.slice(1))
    },
    table.hline(stroke: 0.7pt),
  )
}

#let of(names) = names.map(name => study.exhibits.filter(entry => entry.maker == name)).join()

#let title-block(..more) = align(center)[
  #set par(justify: false)
  #text(16pt, weight: "bold", title.replace(": ", ":\n"))

  #more.pos().join()

  The iot_ids developers
]
