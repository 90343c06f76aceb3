-- A filing goes to the company that its issuer was matched to on the day of filing, so no later fact can move it.
SELECT
    'form_d:' || accession AS report_id,
    company_id, announced_on, sales.known_on,
    if(is_debt, 'debt', NULL) AS stage,
    sold_usd AS amount,
    'USD' AS currency,
    sold_usd AS amount_usd,
    NULL AS investors,
    NULL AS lead_investor,
    'form_d' AS origin,
    'SEC Form D' AS source,
    format('https://www.sec.gov/Archives/edgar/data/{}/{}/', cik, replace(accession, '-', '')) AS url,
    NULL AS title,
    1 AS confidence
FROM {{ ref('form_d_sales') }} AS sales
JOIN {{ ref('register_matches') }} AS matches
    ON matches.register = 'SEC'
    AND matches.number = sales.cik
    AND {{ known_by('matches.known_on', 'sales.known_on') }}
    AND NOT {{ known_by("coalesce(matches.superseded_on, 'infinity')", 'sales.known_on') }}
WHERE NOT was_public  -- a public company's private placement is no startup's round
QUALIFY row_number() OVER (PARTITION BY accession ORDER BY points DESC, company_id) = 1
