# The words that give a mention its topic, in order of precedence.
trouble: >
  layoff, layoffs, lays off, laying off, job cuts, cuts jobs, lawsuit, sues, sued, class action, bankruptcy, shuts down,
  breach
results: quarter, quarterly, q1, q2, q3, q4, earnings, dividend, financial results, shareholders, stockholders, nasdaq, nyse
funding: >
  funding, financing, raises, raised, series a, series b, series c, series d, series e, seed round, investment from,
  investment led, capital raise
acquisition: acquires, acquire, acquired, acquiring, acquisition, merge, merges, merger, buys
trial: trial, trials, phase 1, phase 2, phase 3, phase i, phase ii, phase iii, fda, clinical, preclinical, ce mark
hiring: >
  hires, hiring, appoints, appointed, appointment, joins, promotes, names, as ceo, as cfo, as cto, as chief, as vice,
  as vp, as president, new ceo, new cfo, named ceo, named chief, named president, named vice
award: award, awards, named, recognized, finalist, winner, honored, ranked, ranks
partnership: >
  partners with, partner with, partner to, partnership, selects, selected, chooses, teams up, team up, teams with,
  alliance, agreement, collaborate, collaborates, collaboration, deploys
launch: >
  launch, launches, launched, introduces, unveils, release, releases, debuts, rolls out, available, availability,
  announces new
growth: growth, record, milestone, expands, expansion, opens, doubles, triples, surpasses, momentum
