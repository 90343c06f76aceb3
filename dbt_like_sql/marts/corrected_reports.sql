{# A correction is matched with each report on its own, never with a merged event: so it also catches reports that
   come later, and no later report changes what became of an earlier one. #}
{% set same_round_days = 92 %}
{% set same_round_amount_ratio = 2 %}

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

matches AS (
    SELECT reports.report_id, edits.*, (edits.batch_id, edits.announced_on, edits.stage) AS recency
    FROM reports
    JOIN {{ ref('corrections') }} AS edits USING (company_id)
    WHERE edits.action != 'add'
        AND edits.batch_id > coalesce(reports.added_in, '')
        AND NOT list_contains(coalesce(edits.other_report_ids, []), reports.report_id)
        AND (
            list_contains(edits.report_ids, reports.report_id)
            OR abs(reports.announced_on - edits.announced_on) <= {{ same_round_days }}
            AND coalesce(
                nullif(nullif(reports.stage, 'venture'), 'other') = nullif(nullif(edits.stage, 'venture'), 'other'),
                greatest(reports.amount_usd, edits.amount_usd)
                    <= {{ same_round_amount_ratio }} * least(reports.amount_usd, edits.amount_usd),
                true
            )
        )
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
