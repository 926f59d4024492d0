// Every exhibit of an output folder, without conclusions.
#show: styled

#let exhibits(..names) = for entry in of(names.pos()) {
  let name = text(fill: luma(90), raw(entry.name))
  if "image" in entry {
    figure(image(entry.image, width: 100%), caption: [#entry.caption #name])
  } else {
    show figure: set block(breakable: is-long(entry))
    figure(cells(entry), caption: [#entry.caption #emph(entry.stamp) #name])
  }
}

// A section that the folder has no records for is left out.
#let part(heading, body, ..names) = if of(names.pos()).len() > 0 {
  heading
  block(sticky: true, body)
  exhibits(..names)
}

#title-block[Every figure and table]

This report repeats two studies of intrusion detection on flow records. Study A @othman2026 selects
features with the grey wolf optimiser (GWO) and compares a CNN–LSTM with four other networks. Study
B @mjahed2026 lets particle swarm optimisation (PSO) reshape a CNN–LSTM while it trains. We found no
code for either and built both from their texts; our copy of B lacks its tables and figures. Their
results stand beside ours as reported. We then ask what each step is worth, offer a smaller recipe
of our own, and give a verdict on each claim. Every result of ours is read from a run record. This copy
was built from #study.records of the #study.planned records of the #raw(study.profile) profile.
#strong(study.stamp)

= Method

Both studies place the detector on an edge gateway, where it judges one flow at a time.

#exhibits("deployment")

We measure in two ways. The _published_ protocol follows each study's text: the source port is a
feature, flows that differ only in an identifier count as different (study B ignores the row number), and in study A the feature
search is scored on the test part. The _strict_ protocol drops all identifiers, counts equal rows
once, keeps rows with equal features in one part, and lets nothing that is fitted or chosen see the
test part. It is still a random split of one testbed, and says nothing of other hosts or networks.
ROC-AUC always comes from scores. With several seeds, a cell holds the mean and standard deviation,
and a band spans the lowest and highest seed. Seconds and latencies are taken as each run goes by, on
whichever machine computes it, so they compare only roughly; `iot-ids bench` times the stages side by side.

#exhibits("pipeline", "networks")

#part(
  [= Data],
  [ToN_IoT is the work of Moustafa (2021), UNSW-NB15 of Moustafa and Slay (2015), and CICIDS2017 of
    Sharafaldin, Habibi Lashkari and Ghorbani (2018). The NetFlow sets are those of Sarhan,
    Layeghy and Portmann. A result on a subset cannot refute a study's figure. The groups of attacks in the seven classes are ours.],
  "data_sets", "cleaning", "class_distribution", "special_cases",
)

#if of(("gwo_searches",)).len() > 0 [
  = Study A

  #part(
    [== Networks],
    [Where the text allows several readings, we take the one that gives its parameter counts.],
    "architectures", "cost_a", "cnn_pooling",
  )
  #part(
    [== Feature selection],
    [The optimiser is the one of 2014 @gwo. A wolf's #settings.gwo.features largest coordinates are
      its subset, and ties are settled at random, never by column order.],
    "gwo_settings", "gwo_convergence", "gwo_searches",
  )
  #part(
    [== Detection],
    [_Published, Table 5_ uses the study's protocol and its very features, and is the closest that
      we can come to it. _Published_ uses the features of our own search.],
    "metrics_a", "roc_a",
  )
  #part(
    [== Across data sets],
    [Each model is trained anew on each data set, so Δ measures how much harder the second one is.],
    "delta_accuracy", "delta_roc_auc",
  )
  #part(
    [== Thresholds],
    [The best interval is the unbroken run of thresholds whose validation F1 is within
      #settings.thresholds.f1_tolerance of the highest.],
    "threshold_sensitivity", "threshold_intervals",
  )
]

#if of(("metrics_b", "learning_b", "transfer_matrix")).len() > 0 [
  = Study B

  #part(
    [== Seven classes],
    [DL-Base is the CNN–LSTM alone. PSO picks its features in DL-PSO-FS and its hyper-parameters in
      DL-PSO-HP. DL-PSO-S and DL-PSO-CE add #settings.blocks.count decision blocks, which warm up
      under random masks; a swarm then picks the active ones, once in the first and after every
      epoch in the second. All variants and controls train on the same rows for
      #settings.training_b.epochs epochs.],
    "metrics_b", "roc_b", "other_methods",
  )
  #part(
    [== Is it the swarm?],
    [Splits of one table overlap, so our primary test is the corrected resampled t-test @correctr.
      The study's own two tests stand beside it.],
    "significance_b", "controls_b", "block_masks", "sensitivity_b",
  )
  #part(
    [== Cost and budget],
    [Where the learning curves have not levelled off, a shortfall against the study's figures may be
      owed to our budget.],
    "cost_b", "learning_b", "cap_cost",
  )
  #part(
    [== Transfer],
    [The data sets share duration, packets and bytes in each direction. We convert them to seconds
      and whole IP packets, and add rates and mean packet sizes.],
    "transfer_matrix", "transfer_b",
  )
]

#part(
  [= What the data gives away],
  [A model can score well by remembering rows, or by a column that only names the attacker's machine.
    Where equal rows carry different labels, no model can pass a ceiling.],
  "audit_summary", "column_power", "ceilings",
)

#part(
  [= What each step is worth],
  [We change one thing in study A's recipe at a time, on a cheap network, and repeat some changes on
    the CNN–LSTM. A change to the rows or columns is measured on all features, since a new search
    would be a second change. It also changes the test rows, so its difference says how much easier
    or harder the test became. What A's figures suggest about its test part is our inference, not
    something that the study states.],
  "ablation_effects", "balanced_test", "subset_stability",
)

#part(
  [= A small detector],
  [_compact_ reads a flow as the answers to #settings.compact.steps questions of the form "is this
    column above that value?", which are the most useful splits of a boosted-tree teacher. Behind them
    are #settings.compact.members small networks that share their hidden layers, after the idea of
    TabM @tabm. They learn from the true labels, and from the teacher's labels for slightly altered
    copies of the training rows. One recipe serves all data sets. It was developed on the validation
    rows of the first seed. The baselines get all features and up to #settings.tuning.trials trials
    each on the validation part.],
  "aims", "error_ladder", "detector_errors", "tuning",
)

#if of(("rare_attacks", "false_positive_budgets", "left_out_families", "within_networks")).len() > 0 [
  = In operation

  #part(
    [== False alarms],
    [These test rows are rich in attacks, and a gateway's flows are not. There, the
      false-positive rate decides what an alert is worth.],
    "detection_quality", "rare_attacks", "reliability",
  )
  #part(
    [== A threshold for a budget],
    [The threshold is an order statistic of benign scores. The rows behind them are taken out of the
      training part for this alone. The guarantee assumes that they are independent draws from the
      traffic that will be judged, counted as distinct flows; it does not survive drift or a move to
      another network.],
    "false_positive_budgets",
  )
  #part(
    [== Unseen attacks],
    [Each family in turn is removed from the training and validation parts.],
    "left_out_families",
  )
  #part(
    [== Other networks],
    [The NetFlow sets come from one extractor, so a failure to transfer between them cannot be put
      down to units.],
    "within_networks", "between_networks", "recovery",
  )
]

#part(
  [= Which claims hold],
  [A claim _holds_ if our strict mean comes within #(100 * settings.verdicts.margin) points of it
    (#settings.verdicts.threshold_margin for a threshold) or does better. It is _reached only with a
    leak_ if only a published reading does so, and _does not hold_ if no reading does. Those two
    verdicts need the study's own data and full budget, at least #settings.verdicts.fewest_seeds
    seeds, and a whole 95% interval that falls short; otherwise the claim is _inconclusive_. Study B's
    samples of UNSW-NB15 and CICIDS2017 come from the complete captures, without which its claims on
    them _cannot be tested_.],
  "verdict_counts", "verdicts_a", "verdicts_b",
)

#bibliography(bytes(sys.inputs.references), title: "References")

#counter(heading).update(0)
#set heading(numbering: "A.1")

#part([= Study A in detail], [], "selected_features", "learning_a", "confusion_a")
#part([= Study B in detail], [], "shap_summary", "per_class_b", "confusion_b")
#part([= Ablations in detail], [], "ablations")
