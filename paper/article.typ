// The paper, for the records of the committed study alone. Each finding stands in `found` with its check.
#show: styled
#set page(margin: (x: 2.6cm, top: 2.4cm, bottom: 2.6cm))
#set text(11pt)

#let five = ("cnn_lstm", "dnn", "cnn", "rnn", "mlp")
#let variants = ("dl_base", "dl_pso_fs", "dl_pso_hp", "dl_pso_s", "dl_pso_ce")
#let controls = ("dl_all_blocks", "dl_random_mask", "dl_pso_ce_no_entropy")
#let both = (ton, unsw)
#let strict(d, m) = fit(d, if m in five { "study_a" } else if m == "compact" { m } else { "baselines" }, m)
#let published(d, m) = fit(d, "study_a", m, protocol: "published")
#let table5(d, m) = fit(d, "study_a", m, protocol: "published", variant: "table5")
#let claimed(d, m) = A.metrics.at(d).at(m).accuracy
#let seven(d, m) = fit(d, if m.starts-with("dl_") { "study_b" } else { "seven_classes" }, m)
#let gain(d, m, over: "dl_base") = accuracy(seven(d, m)) - accuracy(seven(d, over))
#let audit(d) = facts.audits.at(d)
#let ceiling(d, protocol, features) = {
  audit(d).ceilings.find(it => it.protocol == protocol and it.features == features).ceiling
}
#let errors(m) = sets.map(d => error(strict(d, m)))
#let best-of-a = sets.map(d => least(five.map(m => error(strict(d, m)))))
#let below(these, those) = these.zip(those).all(((a, b)) => a < b)
#let precision(fit, share) = {
  let hits = share * mean(fit, "recall")
  hits / (hits + (1 - share) * mean(fit, "fpr"))
}
#let networks = facts.networks
#let on-network(n) = fit("netflow", "networks", "lightgbm", network: n)
#let at-home = networks.map(n => mean(on-network(n), "balanced_accuracy"))
#let abroad = for n in networks {
  networks.filter(t => t != n).map(t => mean(on-network(n), "targets." + t + ".balanced_accuracy"))
}
#let seeds(kind) = {
  let n = settings.seeds.at(kind)
  if n == 1 { "one seed" } else { str(n) + " seeds" }
}
#let cap = count(settings.caps.training_rows) + " training rows and " + str(settings.training_b.epochs) + " epochs"
#let logged = fit(ton, "ablation", "cnn_lstm", variant: "log")
#let log-gain = effect(ton, "log", model: "cnn_lstm")
#let ce-gains = sets.map(d => gain(d, "dl_pso_ce"))

#title-block()

#pad(x: 1.2cm)[
  #set text(9.5pt)
  *Abstract.* We rebuild two recent studies of deep-learning intrusion detection from their texts. Study A
  selects flow features with the grey wolf optimiser and classifies with a CNN–LSTM. Study B lets a
  particle swarm reshape such a network while it trains. We run both as published and under a strict
  protocol, on ToN_IoT and on subsets of UNSW-NB15 and CICIDS2017. Study A has #seeds("strict") under the strict
  protocol and #seeds("published") as published, and study B has #seeds("strict_b") and #seeds("published_b").
  #found(headline: true, accuracy(table5(ton, "cnn_lstm")) < claimed(ton, "cnn_lstm") - 0.01)[With
    study A's own features and protocol, its CNN–LSTM reaches #pc(accuracy(table5(ton, "cnn_lstm")))
    accuracy on ToN_IoT, where A reports #pc(claimed(ton, "cnn_lstm")).]
  #found(headline: true, log-gain > 0.003)[Scaling holds it back: under our strict protocol, a logarithm removes
    #pc0(log-gain / (error(logged) + log-gain)) of its errors on ToN_IoT, in an ablation with #seeds("ablation").]
  #found(headline: true, most(ce-gains) < B.gains.ce_over_base.first())[Capped at #cap, study B's
    co-evolution changes accuracy by #span(ce-gains, points) points, where B reports a gain of
    #span(B.gains.ce_over_base, x => count(100 * x)).]
  #found(headline: true, below(errors("lightgbm"), best-of-a) and below(errors("compact"), best-of-a))[LightGBM
    and our small network both err less than any of study A's five networks, on all three data sets.]
  #found(headline: true, most(abroad) < 0.7 and least(at-home) > 0.9)[Detectors do not travel: LightGBM
    has a balanced accuracy of #span(at-home, pc0) on the network that it learnt from, and
    #span(abroad, pc0) on another.]
  Every number here is read from a run record, and the software trains and runs a detector on the
  reader's own flows.
]

= Introduction

A gateway that guards small devices sees their traffic as _flows_: one record for each connection, with
its duration, ports, packets and bytes. A detector reads such a record and says whether it belongs to an
attack. Many papers pair a deep network with a swarm optimiser for this task, and report accuracies so near
to perfect that little would seem left to do. An engineer who wants to deploy one needs to know three
more things: whether the figure can be had again, which of the method's many parts earns it, and what
becomes of it outside the benchmark.

We ask these questions of two studies from 2026. Othman et al. @othman2026, here _study A_, report
#pc(claimed(ton, "cnn_lstm")) on ToN_IoT and #pc(claimed(unsw, "cnn_lstm")) on UNSW-NB15 for a CNN–LSTM
on #A.gwo.features features that the grey wolf optimiser (GWO) has chosen. Mjahed and Mjahed @mjahed2026,
_study B_, report at least #pc(least(sets.map(d => B.metrics.at(d).dl_pso_ce.accuracy))) over seven
classes on three data sets, for a network whose decision layer co-evolves with a particle swarm (PSO). We
found no code for
either, so a gap between their figures and ours may lie in our reading as well as in their work.

We contribute an open implementation of both studies; an audit of the data that they use; an ablation of
each step of study A and three controls for study B; a small network and tuned baselines under one
protocol; and measurements that an operator needs, namely false alarms at a realistic share of attacks,
unseen attacks and other networks. The supplement, `supplement.pdf`, has every figure and table, and
@map leads from those of A and B to ours.

= Related work

Arp et al. @arp2022 reviewed learning-based security systems from leading conferences, and found
recurring faults of design and evaluation. Several bear on flow benchmarks: test data that informs
training, shortcuts that separate the classes for reasons unrelated to the attack, weak baselines, and
neglect of the base rate. Our strict protocol, audit, baselines and operating points answer these four in turn.

The benchmarks themselves have been examined. Engelen et al. @engelen2021 found problems in the traffic
generation, flow construction, features and labels of CICIDS2017, and Liu et al. @liu2022 documented
further errors in it and in its successor. We use the original files, since study B gives no sign of using corrected
ones, and inherit those errors.

A flow is a row of a table, and on tables of moderate size Grinsztajn et al. @grinsztajn2022 found that
tree ensembles still lead neural networks, which cope badly with irregular functions and uninformative
columns. Neither study includes trees among the detectors that it trains. We add them, and our own network
borrows from the trees its way of reading a number, and from TabM @tabm an ensemble that shares its weights.

= Data and audit

ToN_IoT is the work of Moustafa (2021), UNSW-NB15 of Moustafa and Slay (2015), and CICIDS2017 of
Sharafaldin, Habibi Lashkari and Ghorbani (2018). For transfer we also use samples of three NetFlow sets by
Sarhan, Layeghy and Portmann. All come from third-party mirrors, pinned by their checksums.
#found(facts.data.at(ton).rows == A.datasets.at(ton).benign + A.datasets.at(ton).attack)[Our ToN_IoT file
  has the #count(facts.data.at(ton).rows) rows that study A counts, so results on it compare directly.]
The other two are *subsets*: #count(facts.data.at(unsw).rows) of UNSW-NB15’s
#count(facts.data.at(unsw).complete_rows) rows, and #count(facts.data.at(cic).rows) of CICIDS2017’s
#count(facts.data.at(cic).complete_rows), the latter far richer in attacks than the whole. Study B samples
the complete captures of both, which we lack. Our copy of B also lacks its tables, so the grouping of attacks
into seven classes is ours.

#shown("audit_summary")
#shown("column_power")

*Repeats.* #found(both.all(d => audit(d).test_twin_share > 0.3))[A random split leaves
  #pc0(audit(ton).test_twin_share) of ToN_IoT's test rows, and #pc0(audit(unsw).test_twin_share) of
  UNSW-NB15’s, with a twin in the training part that is equal in every feature] (@audit_summary). A
model may answer those from memory. Removing exact duplicates does not cure this, because a row number or
a source port tells otherwise equal flows apart.

*Shortcuts.* #found(audit(ton).shortcuts.map(it => it.column) == ("src_ip",))[In ToN_IoT the source
  address alone gives #pc1(audit(ton).shortcuts.first().accuracy) accuracy, and is the only column that passes our line for a shortcut]
(@column_power). It names the testbed's attacking machines and says nothing about attacks.
#found("src_ip" not in A.features.at(ton))[Study A's selected features do not include it.]

*Ceilings.* Where equal rows carry different labels, no classifier can get them all right.
#found(ceiling(unsw, "published_a", "Table 5") < claimed(unsw, "cnn_lstm"))[On our UNSW-NB15 rows, the
  features that A lists in its Table 5 allow at most #pc(ceiling(unsw, "published_a", "Table 5")), which is
  below the #pc(claimed(unsw, "cnn_lstm")) that it reports.]
#found(ceiling(unsw, "published_b", "all") < B.metrics.at(unsw).dl_pso_ce.accuracy)[With all features and
  seven classes the ceiling is #pc(ceiling(unsw, "published_b", "all")), against B's
  #pc(B.metrics.at(unsw).dl_pso_ce.accuracy).] A ceiling binds only the rows that it was computed on, and
both studies used other rows, so this is a reason for caution and no refutation.

= Methods

== Two protocols

The _published_ protocol follows each study's text. The source port is a feature, flows that differ
only in an identifier count as different (study B ignores the row number), and in study A the feature search is scored on the test part, as
A states and discusses. The _strict_ protocol drops all identifiers and counts equal rows once. It keeps
rows with equal features in one part, holds out #pc0(settings.strict.validation) for validation and
#pc0(settings.strict.test) for testing, and lets nothing that is fitted or chosen see the test part. Both
are settings of one pipeline (@pipeline). Metrics count each distinct row once unless we call them
_weighted_, and ROC-AUC always comes from scores.

#shown("pipeline")

== Study A

Categories become one-hot columns. GWO @gwo moves #settings.gwo.wolves wolves for
#settings.gwo.iterations iterations. Each wolf $x$ steps to the mean of three points, one for each of
the best positions $x_k$ so far:
$ x arrow.l 1 / 3 sum_(k=1)^3 (x_k - A_k dot.o abs(C_k dot.o x_k - x)), $
where $A_k$ is uniform in $[-a, a]$, $C_k$ is uniform in $[0, 2]$, and $a$ falls from 2 to 0. A wolf's
#settings.gwo.features largest coordinates are its subset, and its fitness is the accuracy of a random
forest on them. A gives no size for that forest; ours has #settings.forest.trees trees. SMOTE then balances
the training part, min–max and standard scaling follow, and five networks train for up to
#settings.training_a.epochs epochs. Where the text allows several architectures we took the one that fits
its Table 6. #found(five.all(m => mean(strict(ton, m), "parameters") == A.cost.at(m).parameters))[All five
  then have exactly the reported numbers of parameters.] The sequence that the LSTM reads is the
features of one flow, in both studies; it is not time.

== Study B

Correlated columns are dropped, and the #settings.filters.features with the largest SHAP values are kept.
_DL-Base_ has two convolutions and two LSTM layers. PSO picks its features in _DL-PSO-FS_ and its
hyper-parameters in _DL-PSO-HP_. _DL-PSO-S_ and _DL-PSO-CE_ add #settings.blocks.count parallel decision
blocks, of which a swarm of #settings.pso.particles particles picks the active ones: once in the first,
and after every epoch in the second, where it maximises
$ #settings.fitness_ce.accuracy "accuracy" + #settings.fitness_ce.f1 "macro-F1" - #settings.fitness_ce.entropy "entropy" $
on the validation part. The number and width of the blocks are ours, and so is a warm-up under random masks,
without which an idle block would never learn. We add three controls that lack the swarm or a part of it:
all blocks on, a random fixed mask, and no entropy term. For cost, every variant is *capped* at #cap.

== Statistics and verdicts

A seed fixes both the split and the initialisation, and models are paired by seed. A ± is the standard
deviation over seeds, and a band spans the lowest and highest. Splits of one table
overlap, so intervals come from the corrected resampled t-test @correctr, with Holm's correction within
families that were declared beforehand. A claim _holds_ if our strict mean comes within
#(100 * settings.verdicts.margin) points of it, or does better. To say that it _does not hold_ we require the study's own
data, its full budget, at least #settings.verdicts.fewest_seeds seeds and a whole interval that falls
short. B's claims on UNSW-NB15 and CICIDS2017 _cannot be tested_ on our subsets, and any other shortfall is _inconclusive_. No setting was tuned towards a published figure.

= Results for study A

#tabled(
  "accuracy_a",
  [Study A's networks: test accuracy in percent on attack against benign. _Table 5_ is the published
    protocol with A's own features, and _published_ the same with those of our search. _Weighted_ is the
    strict result with each row counted as often as it occurs.],
  "delta_accuracy",
  ("Data set", "Network", "Reported by A", "Table 5", "Published", "Strict", "Weighted"),
  for d in both {
    five.map(m => (
      named(d),
      named(m),
      fixed(100 * claimed(d, m), 2),
      ..(table5, published, strict).map(reading => cell(reading(d, m), "accuracy")),
      cell(strict(d, m), "weighted_metrics.accuracy"),
    ))
  },
)

#let short(d, reading) = five.map(m => claimed(d, m) - accuracy(reading(d, m)))
#let plain(share) = fixed(100 * share, 1)
@accuracy_a sets our results beside A's. The closest that we can come to the study is its protocol with
its very features. #found(least(short(ton, table5)) > 0.01)[On ToN_IoT all five networks then fall short of
  the reported accuracy, by #span(short(ton, table5), plain) points.]
#found(least(short(ton, published)) > 0 and below(short(ton, published), short(ton, table5)))[The features
  of our own search narrow the gap to #span(short(ton, published), plain) points, and do not close it.]
#found(least(short(unsw, table5)) > 0 and most(short(unsw, published).slice(1)) < 0)[On our subset of UNSW-NB15,
  A's features also fall short, as their ceiling demands, while those of our search pass A's figures for
  the four simpler networks.]
#found(published(unsw, "cnn_lstm").spread.at("metrics.accuracy") > 0.03)[The CNN–LSTM is unsteady there, at
  #cell(published(unsw, "cnn_lstm"), "accuracy")% over its seeds.] So on that data set the method can deliver what A reports, although the listed
features cannot on our rows.

Much else agrees with the study. #found(five.all(m => accuracy(strict(unsw, m)) < accuracy(strict(ton, m))))[On distinct flows, UNSW-NB15
  is the harder data set for every network.]
#let areas = five.map(m => mean(table5(ton, m), "roc_auc"))
#let near = five.zip(areas).filter(((m, area)) => area > A.metrics.at(ton).at(m).roc_auc - settings.verdicts.margin)
#found(2 * near.len() > five.len())[With A's features, our ROC-AUC on ToN_IoT is #span(areas, x => fixed(x, 3)), within
  the margin of A's for #near.len() of the five.]
#found(both.all(d => accuracy(table5(d, "dnn")) > accuracy(table5(d, "cnn_lstm")) and claimed(d, "dnn") > claimed(d, "cnn_lstm")))[With
  those features, as in A's own tables, the plain DNN is ahead of the CNN–LSTM on both sets.]

#let spread(m) = strict(ton, m).spread.at("metrics.accuracy")
#if settings.seeds.strict > 1 [
  #found(least(five.map(spread)) > 5 * spread("lightgbm"))[The recipe is sensitive to the seed, which fixes the
    search's subset as well as the split. On ToN_IoT the five networks' strict accuracy has a standard
    deviation of #span(five.map(spread), plain) points, and LightGBM's of #fixed(100 * spread("lightgbm"), 2).]
  Results of a single seed, ours included, should be read with that in mind.
]

#shown("roc_a-ton_iot")

Counting each distinct flow once can hide what matters in traffic.
#found(most(five.map(m => mean(strict(ton, m), "weighted_metrics.accuracy"))) < mean(strict(ton, "lightgbm"), "weighted_metrics.accuracy") - 0.02)[Weighted
  by copies, the five networks' strict accuracy on ToN_IoT is
  #span(five.map(m => mean(strict(ton, m), "weighted_metrics.accuracy")), pc1), and LightGBM's
  #pc1(mean(strict(ton, "lightgbm"), "weighted_metrics.accuracy")).] The networks get some much-repeated
flows wrong. A few such flows can dominate this measure, so it depends strongly on the split.

= Results for study B

#tabled(
  "accuracy_b",
  [Study B's variants, our controls and two rivals: test results in percent on seven classes under
    strict, all from the same capped training rows.],
  "significance_b",
  ("Model", ..sets.map(d => (named(d) + " accuracy", "macro-F1")).flatten()),
  (
    ..(..variants, ..controls, "compact", "lightgbm").map(m => (
      named(m),
      ..sets.map(d => ("accuracy", "macro_f1").map(key => cell(seven(d, m), key, digits: 1))).flatten(),
    )),
    (
      "Reported by B",
      ..sets.map(d => ("accuracy", "f1").map(key => fixed(100 * B.metrics.at(d).dl_pso_ce.at(key), 2))).flatten(),
    ),
  ),
)

#let leaky(d) = fit(d, "published_b", "dl_pso_ce", protocol: "published", variant: "smote_first")
#let ce(d) = accuracy(seven(d, "dl_pso_ce"))
#found(sets.all(d => calc.max(ce(d), accuracy(leaky(d))) < B.metrics.at(d).dl_pso_ce.accuracy - 0.02))[Under
  our cap, DL-PSO-CE stays far from B's figures: its strict accuracy is #listed(sets.map(ce), pc1) on
  ToN_IoT, UNSW-NB15 and CICIDS2017 (@accuracy_b). B's text can be read as applying SMOTE before the
  split, and even that reading gives only #listed(sets.map(d => accuracy(leaky(d))), pc1).]
#found(sets.all(d => accuracy(seven(d, "lightgbm")) > ce(d) + 0.02))[The rows are not to blame alone,
  since LightGBM reaches #listed(sets.map(d => accuracy(seven(d, "lightgbm"))), pc1) from the same ones.]
#let longer = sets.map(d => accuracy(fit(d, "curves", "dl_base", variant: str(most(settings.curves.training_rows)) + "_rows")))
#found(below(longer, sets.map(d => accuracy(seven(d, "lightgbm")))))[With
  #count(most(settings.curves.training_rows)) rows and #settings.curves.epochs epochs, DL-Base reaches
  #listed(longer, pc1), still behind it] (@learning_b).
#if settings.seeds.uncapped > 0 [
  #let whole(m) = sets.map(d => accuracy(fit(d, "uncapped", m)))
  #let lifted(m) = whole(m).zip(sets).map(((all, d)) => all - accuracy(fit(d, "study_b", m, among: facts.first_fits)))
  #let both-b = ("dl_base", "dl_pso_ce")
  #found(least(both-b.map(lifted).flatten()) > 0)[Lifting the row cap altogether, with #seeds("uncapped"), adds
    #span(both-b.map(lifted).flatten(), plain) points to DL-Base and DL-PSO-CE.]
  #found(below(whole("dl_pso_ce"), sets.map(d => accuracy(seven(d, "lightgbm")))))[DL-PSO-CE then reaches
    #listed(whole("dl_pso_ce"), pc1), which is still less than LightGBM with the cap,] and
  #let uncapped-gains = whole("dl_pso_ce").zip(whole("dl_base")).map(((a, b)) => a - b)
  #found(most(uncapped-gains) < B.gains.ce_over_base.first())[differs from DL-Base by #listed(uncapped-gains, points) points.]
]
The curves have not levelled off, so we cannot
exclude that a far longer training would do better.

#shown("learning_b")

B's main claim is about the swarm: that co-evolution adds #span(B.gains.ce_over_base, x => count(100 * x))
points to the plain network. #found(most(ce-gains) < B.gains.ce_over_base.first())[We measure
  #listed(ce-gains, points) points on the three sets.]
#let over-chance = sets.map(d => gain(d, "dl_pso_ce", over: "dl_random_mask"))
#found(least(over-chance) < 0 and most(over-chance) < B.gains.ce_over_base.first())[Against a mask drawn at
  random the differences are #listed(over-chance, points), so we see no consistent benefit of the search.]
The swarm chooses among averages of blocks that all read the same latent vector, and we infer that it has little
to choose between.

#let crossed = for s in sets {
  sets.filter(t => t != s).map(t => mean(fit(s, "transfer", "dl_pso_ce"), "targets." + t + ".accuracy"))
}
B also trains on one data set and tests on another, for normal against DoS and DDoS traffic, and reports
#span(B.transfer.accuracy, pc). The three sets share only durations, packets and bytes, which we convert
to common units. #found(most(crossed) < B.transfer.accuracy.first() - 0.1)[On those columns DL-PSO-CE gets
  #span(crossed, pc1) over the six pairs.] @transfer_matrix shows each pair, and the
supplement adds the other models. B's text does not say which columns it used.

#shown("transfer_matrix")

#let verdicts = entry("verdict_counts").rows
#let tally(column) = verdicts.filter(row => row.at(column) != "0").map(row => row.at(column) + " “" + row.first() + "”").join(", ", last: " and ")
By our rule, the verdicts on A's claims are #tally(1), and those on B's #tally(2). The supplement lists
each with its reason.

= What explains the differences

We change one thing in study A's recipe at a time, on the MLP, and repeat some changes on the CNN–LSTM
(@ablation_effects). These runs have #seeds("ablation"), so differences of a few tenths of a point
should not be read as real.

#shown("ablation_effects")

#let effects(change, ..more) = both.map(d => effect(d, change, ..more))
*Scaling matters.* Min–max and standard scaling are both of the form $a x + b$, so the pair equals standard
scaling alone, and neither tames a heavy tail. One huge flow sets the scale and the others crowd onto
one spot. #found(least(effects("log") + effects("log", model: "cnn_lstm")) > 0.003)[A signed logarithm
  changes the CNN–LSTM's accuracy by #listed(effects("log", model: "cnn_lstm"), points) points on ToN_IoT
  and UNSW-NB15, and the MLP's by #listed(effects("log"), points).]
#found(log-gain > 0 and accuracy(logged) > claimed(ton, "cnn_lstm") - settings.verdicts.margin)[On ToN_IoT
  that brings the CNN–LSTM from #pc(accuracy(logged) - log-gain) to #pc(accuracy(logged)), within the margin of A's figure.] Study B scales by
min–max too, and we infer that its networks suffer alike; we did not test that.

*The search does not pay.* #found(least(effects("random").map(x => -x)) > 0.01)[GWO's subset is far better
  than a random one,] #found(least(effects("all") + effects("importance")) > 0)[but all features do better
  still, by #listed(effects("all"), points) points, and so do the #settings.gwo.features that one forest
  ranks highest, by #listed(effects("importance"), points).]
#found(most((effects("no_balancing") + effects("class_weights")).map(calc.abs)) < 0.005)[SMOTE changes next
  to nothing: without it, accuracy moves by #listed(effects("no_balancing"), points) points.]
#found(least(effects("shuffled", model: "cnn_lstm")) > -0.003)[Shuffling the columns does not harm the
  CNN–LSTM,] which suggests that their order holds nothing for a sequence model to find.

#let stable = entry("subset_stability").rows
#found(stable.all(row => float(row.at(2).split(" ").first()) < settings.gwo.features / 2))[Nor is there one
  subset to find. Two searches with different seeds share #listed(stable, row => row.at(2)) of their
  #settings.gwo.features features, where two random subsets would share #listed(stable, row => row.at(3)).]
@gwo_convergence shows their course.

#shown("gwo_convergence")

*Leaks.* #found(most(effects("search_on_test").map(calc.abs)) < 0.003)[Scoring the search on the test part,
  which A acknowledges as a risk, gains nothing here (#listed(effects("search_on_test"), points) points).]
#found(least(effects("duplicates")) > 0)[Keeping duplicates adds #listed(effects("duplicates"), points),]
and #found(effect(ton, "identifiers") > 0.003)[keeping addresses and ports takes the MLP to
  #pc(accuracy(fit(ton, "ablation", "mlp", variant: "identifiers"))) on ToN_IoT.] Harder tests go the other
way: #found(effect(ton, "by_host") < -0.01 and effect(unsw, "official_split") < -0.01)[testing on hosts
  that training never saw changes its accuracy by #points(effect(ton, "by_host")) points on ToN_IoT, and
  UNSW-NB15’s official split by #points(effect(unsw, "official_split")).]

#let implied(d) = facts.implied_attack_shares.at(d)
*A's test part.* Accuracy, precision and recall together fix the share of attacks among the test rows.
#found(both.all(d => calc.abs(implied(d) - 0.5) < 0.03))[A's figures for the CNN–LSTM imply
  #listed(both.map(implied), pc0), where its data sets have
  #listed(both.map(d => A.datasets.at(d)).map(it => it.attack / (it.attack + it.benign)), pc0).]
#found(both.all(d => A.metrics.at(d).cnn_lstm.roc_auc == claimed(d, "cnn_lstm")))[Its ROC-AUC also equals
  its accuracy on both sets,] as an AUC of hard labels on a balanced test part would. A states that it does
not resample the test part, so this is only our inference.
#let smote-first = accuracy(fit(ton, "ablation", "cnn_lstm", protocol: "published", variant: "published_smote_first"))
#found(smote-first < claimed(ton, "cnn_lstm") - 0.01)[It would not explain the gap in any case: with SMOTE
  before the split we get #pc(smote-first) on ToN_IoT.]

= The recommended detector

If scaling is the obstacle, a network should read a number as a tree does. Our network, _compact_, sees a
flow as the answers to #settings.compact.steps questions of the form "is this column above that value?",
which are the most useful splits of a boosted-tree teacher. Behind them are #settings.compact.members small
networks that share their hidden layers, with #count(mean(strict(ton, "compact"), "parameters")) parameters
in all. They learn from the true labels, and from the teacher's labels for slightly altered copies of the
training rows. It needs no selection, balancing or scaling. One recipe serves all data sets; it was developed on
the validation rows of the first seed. The baselines get all features and up to #settings.tuning.trials
trials each on the validation part.

#shown("error_ladder")
#tabled(
  "errors",
  [Attack against benign under strict, in percent: test error, and the attacks detected at a
    false-positive rate of 1%, read off the test part's ROC curve.],
  "detector_errors",
  ("Model", ..sets.map(d => (named(d) + " error", "detected")).flatten()),
  ("cnn_lstm", "dnn", "logistic", "random_forest", "compact", "lightgbm").map(m => (
    named(m),
    ..sets
      .map(d => (cell(strict(d, m), "accuracy", of: x => 1 - x), cell(strict(d, m), "tpr_at_1pct", digits: 1)))
      .flatten(),
  )),
)

#let stepped = sets.map(d => error(fit(d, "compact", "cnn_lstm_stepped", variant: "gwo")))
#let alike(experiment, m) = sets.map(d => error(fit(d, experiment, m, among: facts.paired_fits)))
#found(
  stepped.zip(alike("study_a", "cnn_lstm"), alike("compact", "compact")).all(((now, old, ours)) => old - now > (old - ours) / 2),
)[Most of the gain comes from the input and its training schedule: given those, and with #seeds("ablation"), A's own
  CNN–LSTM goes from an error of #listed(alike("study_a", "cnn_lstm"), pc) to #listed(stepped, pc)] (@error_ladder).
#found(below(errors("compact"), best-of-a))[compact errs on #listed(errors("compact"), pc) of the test
  flows, less than the best of A's networks on each set] (@errors).
#let behind = errors("compact").zip(errors("lightgbm")).map(((a, b)) => a - b)
#found(most(behind) > 0)[It does not beat tuned LightGBM throughout: its error differs by
  #listed(behind, points) points.] We therefore *recommend LightGBM* on all features, without balancing or
scaling, and compact where a network is required.

= Operating points

*Most alerts can be false.* The benchmarks' test rows are rich in attacks, and a gateway's flows are not.
#found(precision(strict(ton, "cnn_lstm"), 0.01) < 0.5)[If one flow in a hundred is an attack, then at a
  threshold of one half only #pc0(precision(strict(ton, "cnn_lstm"), 0.01)) of the CNN–LSTM's alerts on
  ToN_IoT are true.] #found(precision(strict(ton, "lightgbm"), 0.001) < 0.5)[For LightGBM that share is
  #pc0(precision(strict(ton, "lightgbm"), 0.01)), and #pc0(precision(strict(ton, "lightgbm"), 0.001)) at one
  attack in a thousand.] A threshold should thus be set for a false-positive budget. We take it as an order
statistic of benign scores from rows that serve no other purpose, so that the budget holds with
#pc0(settings.operating.confidence) confidence on like traffic.
#let budget(key) = sets.map(d => mean(fit(d, "budgets", "lightgbm"), "budgets.0.01." + key))
#found(most(budget("fpr")) <= 0.01)[With a budget of 1%, LightGBM's test rate stays within it on all three
  sets, at #listed(budget("fpr"), pc), while it detects #listed(budget("tpr"), pc1) of the attacks.]

#shown("left_out_families")

#let unseen(d) = facts.left_out.at(d).values()
*New attacks may pass.* We remove each family of attacks in turn from training (@left_out_families).
#found(least(unseen(ton)) > 0.5)[On ToN_IoT, LightGBM still flags #span(unseen(ton), pc0) of the missing
  family,] #found(unseen(cic).filter(x => x < 0.5).len() >= 3)[but on CICIDS2017 it misses most flows of
  #unseen(cic).filter(x => x < 0.5).len() families out of #unseen(cic).len().]

#shown("recovery")

#let alone = networks.map(n => mean(fit("netflow", "recovery", "lightgbm", network: n, variant: str(most(settings.networks.labelled)) + "_alone"), "balanced_accuracy"))
*Another network needs another detector.* The NetFlow sets come from one extractor, so units cannot be
blamed for what happens between them. #found(most(abroad) < 0.7)[Moved to another of them, LightGBM's
  balanced accuracy is #span(abroad, pc0), where chance is 50%.]
#found(least(alone) > 0.9)[Trained on just #count(most(settings.networks.labelled)) labelled flows of the
  new network and nothing else, it reaches #span(alone, pc0)] (@recovery). For this reason we publish the
means to train a detector, and no trained one.

= Cost

#let seconds(fit) = count(mean(fit, "timing.fit_seconds"))
#let micro(..key) = count(1e6 * timed("detection", ton, ..key))
#let rows = facts.largest_detection
#let (ours, theirs) = ("ours", "pandas and a forest").map(way => timed("detection", ton, "detect", way, rows))
#found(facts.devices == ("cpu",))[All of this ran without a graphics card.] On one core and ToN_IoT, the CNN–LSTM trains in
#seconds(strict(ton, "cnn_lstm")) s, compact in #seconds(strict(ton, "compact")) s, and LightGBM with all its
trials in #seconds(strict(ton, "lightgbm")) s. These times come from shared machines of unequal speed and
compare only roughly; those that follow were taken side by side on two cores.
#let search(way) = timed("searches", ton, "GWO", way, facts.search_rows)
A GWO search takes #count(search("ours, not raced")) s as the study runs it, and
#count(search("ours, raced")) s if only promising subsets get the whole forest. With mealpy and a forest of
#settings.bench.peer_trees trees it takes #count(timed("searches", ton, "GWO", "mealpy", facts.search_rows)) s.

#found(timed("detection", ton, "one flow, cnn_lstm", "eager torch") < 0.001)[Both studies promise less than
  a millisecond for a flow, and the CNN–LSTM keeps that promise: #micro("one flow, cnn_lstm", "eager torch")
  µs in torch, and #micro("one flow, cnn_lstm", "ONNX Runtime") µs once exported to ONNX.] With
preprocessing, our LightGBM detector answers in #micro("one flow, lightgbm", "Detector.predict_one") µs.
#found(ours < theirs)[It scores a file of #count(rows) resampled flows in #fixed(ours, 1) s, where pandas and a
  random forest take #fixed(theirs, 1) s.]

= Threats to validity

*Seeds.* The strict results rest on #seeds("strict") for attack against benign, and on #seeds("strict_b") for
seven classes. As published, study A has #seeds("published") and study B #seeds("published_b"). The ablations and
operating points have #seeds("ablation"). Intervals from so few seeds are wide. Our conclusions lean on differences that are large or that recur across
data sets. Rankings among the better models are not established.

*Subsets and caps.* Only ToN_IoT is complete. Study B #if settings.seeds.uncapped > 0 [mostly ]ran on a fraction of its rows, and for a number of
epochs that is ours. Nothing here shows that its figures cannot be reached with its own data and budget.

*Our readings.* We filled gaps in both texts, and worked from a copy of B without its tables, figures and
algorithm boxes. The project's guide lists each choice. Another reading of B's decision blocks might give the
swarm more to do.

*Unequal care.* We developed compact and tuned the baselines, but ran the two studies' networks with their
published settings. The ladder in @error_ladder shows how much those gain from like treatment.

*Testbeds.* Even the strict protocol is a random split of one capture, with that capture's labels and
artefacts. Our results for new hosts, attacks and networks suggest that every accuracy in this paper
overstates what a deployment would see. We did not consider an attacker who adapts to the detector.

= Conclusion

We could rebuild both studies, and A's networks to the parameter. #found(
  least(short(ton, published)) > settings.verdicts.margin and most(ce-gains) < B.gains.ce_over_base.first(),
)[We did not reach A's accuracy on ToN_IoT by its recipe, nor see B's gain from co-evolution under our cap.] What moved the results was plainer than
architecture or swarm: how numbers are scaled, whether repeated rows count, and which hosts and networks the
test comes from. For the next study we suggest four habits. Count equal rows once and report the weighted
result as well. Compare with tuned boosted trees. Give any search a control that lacks it. And report
detection at a stated false-positive rate, on a network that the model has not seen.

#bibliography(bytes(sys.inputs.references), title: "References")

#counter(heading).update(0)
#set heading(numbering: "A", supplement: "Appendix")

= From the two studies' exhibits to ours <map>

Each of ours is in the supplement under its name, and in `figures` or `paper/tables` as a file of that name,
followed by the data set's if there is one for each. The notebooks are in `nbs/study`.
`iot-ids paper --out .` rebuilds all of them, and this paper, from the #study.records records, and
`iot-ids verify` computes records again. Our copy of B shows what its exhibits hold only through its text.

#let counterparts = (
  ("A", "Figure 1", "Deployment", "deployment"),
  ("A", "Figure 2", "Pipeline", "pipeline"),
  ("A", "Figure 3", "Architecture", "networks"),
  ("A", "Figures 4, 5", "ROC curves", "roc_a"),
  ("A", "Section 4.4", "Thresholds", "threshold_sensitivity"),
  ("A", "Table 1", "A survey of other work", none),
  ("A", "Table 2", "Data sets", "data_sets"),
  ("A", "Table 3", "GWO's settings", "gwo_settings"),
  ("A", "Table 4", "Networks and training", "architectures"),
  ("A", "Table 5", "Selected features", "selected_features"),
  ("A", "Table 6", "Size and latency", "cost_a"),
  ("A", "Tables 7, 8", "Test results", "metrics_a"),
  ("A", "Table 9", "Accuracy across data sets", "delta_accuracy"),
  ("A", "Table 10", "ROC-AUC across data sets", "delta_roc_auc"),
  ("B", "Figure 1", "Results by class", "per_class_b"),
  ("B", "Figure 2", "ROC curves", "roc_b"),
  ("B", "Figure 3", "Sensitivity to PSO's settings", "sensitivity_b"),
  ("B", "Table 1", "Classes", "class_distribution"),
  ("B", "Table 2", "Test results", "metrics_b"),
  ("B", "Tables 3, 4", "Significance", "significance_b"),
  ("B", "Table 5", "Cost", "cost_b"),
  ("B", "Table 6", "Transfer", "transfer_b"),
  ("B", "Table 7", "Other methods", "other_methods"),
)
#align(center, cells((
  header: ("Study", "Theirs", "Content", "Ours", "Notebook"),
  rows: counterparts.map(((.., ours)) => if ours == none { ("none", "none") } else { (ours, facts.notebooks.at(ours)) })
    .zip(counterparts)
    .map(((ours, theirs)) => (..theirs.slice(0, 3), ..ours)),
)))
