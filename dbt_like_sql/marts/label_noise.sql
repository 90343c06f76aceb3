WITH latest_answers AS (
    SELECT sample, company_id, checked_on, arg_max(raised, (batch_id, raised)) AS raised
    FROM {{ ref('audit_answers') }}
    GROUP BY ALL
)

SELECT
    avg(raised::INT) FILTER (sample = 'undetected') AS alpha,
    count(*) FILTER (sample = 'undetected') AS alpha_checked,
    avg(raised::INT) FILTER (sample = 'detected') AS beta,
    count(*) FILTER (sample = 'detected') AS beta_checked,
    -- Another date's backtest has another top.
    avg(raised::INT) FILTER (sample = 'top' AND checked_on = {{ partition_day }}) AS top_precision,
    count(*) FILTER (sample = 'top' AND checked_on = {{ partition_day }}) AS top_checked
FROM latest_answers
