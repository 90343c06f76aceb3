# French, German and Spanish headlines are read word by word as English. A language's glossary applies only to a
# headline that holds one of its cues, so that "de" or "die" in an English headline is left alone.
french:
  cues: >
    lève lèvent levé levée boucle récolte sécurise décroche obtient investit mène finalise rachète acquiert racheté
    rachetée réalise annonce lever
  words:
    raises: lève lèvent levé lever récolte
    closes: boucle finalise clôture réalise
    secures: sécurise décroche obtient reçoit remporte
    announces: annonce
    invests: investit investissent
    leads: mène
    acquires: rachète acquiert
    acquired: racheté rachetée
    round: levée tour table
    funding: financement fonds
    investment: investissement
    series: série
    seed: amorçage
    loan: prêt
    debt: dette
    grant: subvention
    contract: contrat commande
    fund: véhicule
    valuation: valorisation
    startup: pépite société entreprise plateforme spécialiste
    led: mené menée
    by: par
    from: auprès
    for: pour
    in: en dans
    with: avec
    and: et
    of: de d' du
    a: un une
    the: le la les l'
    its: sa son
    new: nouveau nouvelle
    first: premier première
    more: supplémentaires plus
    nearly: près
    has: a vient
    will: va veut cherche pourrait compte souhaite à devrait espère
german:
  cues: >
    sammelt erhält sichert bekommt holt investiert investieren schließt übernimmt kauft finanzierungsrunde für
    übernommen
  words:
    raises: sammelt sammeln
    secures: erhält sichert bekommt holt kassiert gewinnt
    closes: schließt
    announces: verkündet meldet
    invests: investiert investieren steckt
    leads: führt
    acquires: übernimmt kauft
    round: finanzierungsrunde runde
    funding: finanzierung millionenfinanzierung wachstumsfinanzierung millionenbetrag millionensumme
    investment: millioneninvestment beteiligung
    capital: kapital wachstumskapital risikokapital wagniskapital
    series: serie
    loan: kredit darlehen
    debt: fremdkapital
    grant: förderung fördermittel zuschuss
    contract: auftrag großauftrag
    fund: fonds
    valuation: bewertung
    revenue: umsatz
    startup: unternehmen plattform anbieter hersteller firma
    from: von vom
    for: für
    with: mit
    at: bei
    and: und
    of: über
    a: eine einen einer
    the: der die das
    new: neue neues frische frisches
    more: weitere sich rund
    will: will sucht plant könnte soll
    ",": ein ab an
spanish:
  cues: levanta levantó recauda recaudó capta captó cierra cerró consigue obtiene recibe invierte lidera adquiere ronda
  words:
    raises: levanta levantó recauda recaudó capta captó
    closes: cierra cerró completa
    secures: consigue obtiene recibe logra asegura
    announces: anuncia
    invests: invierte invierten
    leads: lidera
    acquires: adquiere compra
    round: ronda ampliación
    funding: financiación financiamiento
    investment: inversión
    series: serie
    seed: semilla presemilla
    loan: préstamo
    debt: deuda
    grant: subvención ayuda
    contract: contrato
    fund: fondo
    valuation: valoración
    startup: empresa plataforma compañía
    led: liderada liderado
    by: por
    for: para
    in: en
    with: con
    and: y
    of: de del
    a: un una
    the: el la los las
    its: su
    new: nueva nuevo
    first: primera
    more: más
    will: busca quiere prepara negocia planea
