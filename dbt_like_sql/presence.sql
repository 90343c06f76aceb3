{# What the social and search features share. #}

{# The twelve months before each snapshot; month 1 ends on the snapshot date. #}
{% macro months(snapshots) -%}
(
    SELECT
        snapshot_date,
        month,
        (snapshot_date + 1 - to_months(month::INT))::DATE AS first_day,
        (snapshot_date + 1 - to_months(month::INT - 1))::DATE - 1 AS last_day
    FROM {{ snapshots }}, generate_series(1, 12) AS numbers (month)
)
{%- endmacro %}

{# Each company's latest search, from readings paired with snapshots. #}
{% macro latest_search(readings, population) -%}
(
    SELECT DISTINCT ON (snapshot_date, company_id) *
    FROM {{ readings }}
    SEMI JOIN {{ population }} USING (snapshot_date, company_id)
    ORDER BY known_on DESC, source, batch_id DESC, relevant_results DESC, total_results, domains
)
{%- endmacro %}

{# A sparse block: each company's use of the 500 tokens that were most used at that snapshot. #}
{% macro top_tokens(uses) -%}
WITH counts AS (
    SELECT snapshot_date, company_id, token, count(*) AS count
    FROM ({{ uses }})
    GROUP BY ALL
),

top AS (
    SELECT snapshot_date, token
    FROM counts
    GROUP BY snapshot_date, token
    QUALIFY row_number() OVER (PARTITION BY snapshot_date ORDER BY sum(count) DESC, token) <= 500
)

SELECT * FROM counts SEMI JOIN top USING (snapshot_date, token)
{%- endmacro %}
