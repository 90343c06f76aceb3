{# A correction is matched with each report on its own, never with a merged event: so it also catches reports that
   come later, and no later report changes what became of an earlier one. #}
{% macro stage_family(stage) -%}
    CASE WHEN {{ stage }} = 'angel' THEN 'seed' WHEN {{ stage }} NOT IN ('venture', 'private_equity', 'other') THEN {{ stage }} END
{%- endmacro %}

WITH added AS (
    SELECT
        'user:' || md5(to_json([company_id, announced_on::VARCHAR, new_stage]))[:16] AS report_id,
        company_id, announced_on, known_on,
        new_stage AS stage, new_amount AS amount, new_currency AS currency, new_amount_usd AS amount_usd,
        new_investors AS investors, 'user' AS origin, source, url, note AS title, 1 AS confidence,
        batch_id AS added_in
    FROM {{ ref('corrections') }}
    WHERE action = 'add'
    QUALIFY row_number() OVER (PARTITION BY report_id ORDER BY batch_id DESC, known_on, new_amount, url, note) = 1
),

reports AS (
    SELECT * FROM {{ ref('round_reports') }}
    UNION ALL BY NAME
    SELECT * FROM added
),

pairs AS (
    SELECT
        reports.report_id, edits.*,
        coalesce(list_contains(edits.report_ids, reports.report_id), false) AS is_named,
        abs(reports.announced_on - edits.announced_on) AS days_apart,
        coalesce({{ stage_family('reports.stage') }} != {{ stage_family('edits.stage') }}, false) AS stages_differ,
        nullif(reports.amount_usd, 0) / nullif(edits.amount_usd, 0) AS amount_ratio
    FROM reports
    JOIN {{ ref('corrections') }} AS edits USING (company_id)
    WHERE edits.action != 'add' AND edits.batch_id > coalesce(reports.added_in, '')
),

-- Narrower than merging, which joins very different sums: rejecting a false $170K must not hide a true $20M.
matches AS (
    SELECT *, (batch_id, request_id) AS recency
    FROM pairs
    WHERE is_named OR NOT stages_differ AND (
        days_apart <= 92 AND coalesce(amount_ratio BETWEEN 0.5 AND 2, true)
        OR days_apart <= 183 AND amount_ratio BETWEEN 0.95 AND 1.05
    )
    QUALIFY rank() OVER (PARTITION BY report_id, batch_id ORDER BY is_named DESC, days_apart) = 1
),

-- Field by field, the latest fix that sets it wins.
verdicts AS (
    SELECT
        report_id,
        bool_or(action = 'reject') AS is_rejected,
        arg_max(new_announced_on, recency) AS announced_on,
        arg_max(new_stage, recency) AS stage,
        arg_max({'amount': new_amount, 'currency': new_currency, 'usd': new_amount_usd}, recency)
            FILTER (new_amount IS NOT NULL) AS money,
        arg_max(new_investors, recency) AS investors
    FROM matches
    GROUP BY report_id
),

corrected AS (
    SELECT reports.* REPLACE (
        coalesce(verdicts.announced_on, reports.announced_on) AS announced_on,
        greatest(verdicts.announced_on, reports.known_on) AS known_on,
        coalesce(verdicts.stage, reports.stage) AS stage,
        if(money IS NULL, reports.amount, money.amount) AS amount,
        if(money IS NULL, reports.currency, money.currency) AS currency,
        if(money IS NULL, reports.amount_usd, money.usd) AS amount_usd,
        coalesce(verdicts.investors, reports.investors) AS investors,
        if(list_contains(verdicts.investors, lead_investor) IS NOT false, lead_investor, NULL) AS lead_investor
    )
    FROM reports
    LEFT JOIN verdicts USING (report_id)
    WHERE is_rejected IS NOT true
)

SELECT * FROM corrected WHERE {{ known_by('known_on', partition_day) }}
