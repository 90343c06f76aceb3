{% set peer_groups = {
    'market': [], 'same_stage': ['stage'], 'peers': ['stage', 'sector'], 'same_sector': ['sector'], 'same_region': ['region']
} %}

{# How often a group's companies raised in the last year, against all companies. Small groups shrink towards 1. #}
{% macro momentum(group) -%}
    ({{ group }}.raisers + 10) / ({{ group }}.companies * (market.raisers / market.companies) + 10)
{%- endmacro %}

WITH rounds AS (
    SELECT
        snapshot_date, company_id, stage, is_confirmed,
        nullif(round(amount_usd), 0) AS amount_usd,  -- whole dollars add up the same in any order
        amount,
        greatest(snapshot_date - announced_on, 0) AS age_days,
        row_number() OVER (
            PARTITION BY snapshot_date, company_id ORDER BY announced_on DESC, amount_usd DESC, event_id
        ) AS recency
    FROM {{ as_of('funding_event_versions') }}
    SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
),

histories AS (
    SELECT
        snapshot_date,
        company_id,
        count(*) AS round_count,
        count(*) FILTER (age_days < 365) AS rounds_last_year,
        count(*) FILTER (age_days < 730) AS rounds_last_two_years,
        count(*) FILTER (stage IN ('debt', 'other')) AS bridge_round_count,
        count(*) FILTER (NOT is_confirmed) AS news_only_round_count,
        min(age_days) AS days_since_round,
        min(age_days) FILTER (is_confirmed) AS days_since_confirmed_round,
        max(age_days) AS days_since_first_round,
        -- An accelerator's batch starts by the calendar, so it says nothing of a company's pace.
        list_sort(list(age_days) FILTER (stage IS DISTINCT FROM 'accelerator')) AS ages,
        ages[2] - ages[1] AS last_gap_days,
        (ages[-1] - ages[1]) / nullif(len(ages) - 1, 0) AS mean_gap_days,
        any_value(stage) FILTER (recency = 1) AS stage,
        any_value(stage) FILTER (recency = 2) AS previous_stage,
        max(list_position(['accelerator', 'angel', 'seed', 'series_a', 'series_b', 'series_c_plus'], stage))
            AS furthest_stage,
        any_value(amount_usd) FILTER (recency = 1) AS last_amount_usd,
        any_value(amount_usd) FILTER (recency = 2) AS previous_amount_usd,
        any_value(amount % 50000 != 0) FILTER (recency = 1) AS last_amount_is_uneven,
        count(*) FILTER (amount % 50000 != 0) AS uneven_round_count,
        round(avg(amount_usd)) AS mean_amount_usd,
        max(amount_usd) AS max_amount_usd,
        arg_max(age_days, (amount_usd, -age_days)) FILTER (amount_usd IS NOT NULL) AS days_since_largest_round,
        sum(amount_usd) AS total_raised_usd,
        sum(amount_usd) FILTER (age_days < 730) AS raised_last_two_years_usd
    FROM rounds
    GROUP BY snapshot_date, company_id
),

-- How long companies waited after a round of each stage, among those that did raise again.
typical_gaps AS (
    SELECT snapshot_date, previous_stage AS stage, median(last_gap_days) AS typical_gap_days
    FROM histories
    GROUP BY ALL
),

paced AS (
    SELECT
        histories.* EXCLUDE (ages),
        sector,
        region,
        typical_gap_days
    FROM histories
    JOIN {{ ref('all_companies') }} USING (company_id)
    LEFT JOIN typical_gaps USING (snapshot_date, stage)
),

-- Groups and joins, which are three times as quick as a window for each.
{% for group, keys in peer_groups.items() %}
{{ group }} AS (
    SELECT
        snapshot_date, {% for key in keys %}{{ key }}, {% endfor %}
        count(*) AS companies,
        count(*) FILTER (rounds_last_year > 0) AS raisers,
        median(last_amount_usd) AS usual_round_usd,
        median(total_raised_usd) AS usual_total_usd
    FROM paced
    GROUP BY ALL
),
{% endfor %}

compared AS (
    SELECT
        paced.*,
        days_since_round / (mean_gap_days + 30) AS wait_against_own_pace,
        days_since_round / nullif(typical_gap_days, 0) AS wait_against_peers,
        last_amount_usd / previous_amount_usd AS step_up,
        last_amount_usd / max_amount_usd AS last_against_largest,
        last_amount_usd / same_stage.usual_round_usd AS amount_against_stage,
        last_amount_usd / peers.usual_round_usd AS amount_against_peers,
        total_raised_usd / market.usual_total_usd AS total_against_market,
        last_amount_usd / (days_since_round + 30) * 30 AS monthly_cash_usd,
        {{ momentum('same_sector') }} AS sector_momentum,
        {{ momentum('same_region') }} AS region_momentum
    FROM paced
    {% for group, keys in peer_groups.items() %}
    JOIN {{ group }} ON {{ group }}.snapshot_date = paced.snapshot_date
        {% for key in keys %}AND {{ group }}.{{ key }} IS NOT DISTINCT FROM paced.{{ key }} {% endfor %}
    {% endfor %}
)

SELECT population.*, compared.* EXCLUDE (snapshot_date, company_id) REPLACE (coalesce(round_count, 0) AS round_count)
FROM {{ ref('population') }} AS population
LEFT JOIN compared USING (snapshot_date, company_id)
