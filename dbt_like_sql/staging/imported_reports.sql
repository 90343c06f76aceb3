WITH investor_names AS (
    SELECT investor_id, arg_max(name, (batch_id, name)) AS name
    FROM {{ ref('investors') }}
    GROUP BY investor_id
),

-- The same round in two files is one report, known from the earlier of the two.
distinct_rounds AS (
    SELECT *
    FROM {{ ref('rounds') }}
    QUALIFY row_number() OVER (
        PARTITION BY company_id, announced_on, stage, amount, currency ORDER BY known_on, source, amount_usd, url
    ) = 1
),

-- Only those known with the round: an investor learned later must not change an earlier report.
participants AS (
    SELECT
        rounds.company_id, rounds.announced_on, rounds.known_on,
        list_sort(list_distinct(list(coalesce(investor_names.name, investor_id)))) AS investors
    FROM distinct_rounds AS rounds
    JOIN {{ ref('investments') }} AS investments
        ON investments.company_id = rounds.company_id
        AND investments.announced_on = rounds.announced_on
        AND {{ known_by('investments.known_on', 'rounds.known_on') }}
    LEFT JOIN investor_names USING (investor_id)
    GROUP BY ALL
)

SELECT
    'import:' || md5(to_json([company_id, announced_on::VARCHAR, stage, amount::VARCHAR, currency]))[:16] AS report_id,
    company_id, announced_on, known_on, stage, amount, currency, amount_usd, investors,
    NULL AS lead_investor,
    'import' AS origin,
    source, url,
    NULL AS title,
    1 AS confidence
FROM distinct_rounds
LEFT JOIN participants USING (company_id, announced_on, known_on)
