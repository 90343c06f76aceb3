{% set topics = ['launch', 'hiring', 'partnership', 'award', 'growth', 'trial', 'acquisition', 'results', 'trouble'] %}
{% set windows = {'30d': 30, '90d': 90, '180d': 180, '365d': 365, 'half_year_before': 365, 'year_before': 730} %}

{# A window counts as read if two thirds of its 30-day stretches hold a headline. #}
{% macro is_read(days, ago=0) -%}
    count(DISTINCT (age_days - {{ ago }}) // 30) FILTER (age_days >= {{ ago }} AND age_days < {{ ago + days }}) * 3
        >= {{ days // 30 }} * 2
{%- endmacro %}

WITH daily_headlines AS (
    SELECT known_on, count(*) AS headlines
    FROM {{ ref('headlines') }}
    GROUP BY known_on
),

aged_headlines AS (
    SELECT snapshot_date, snapshot_date - known_on AS age_days, headlines
    FROM {{ ref('snapshots') }}
    JOIN daily_headlines ON {{ known_by('known_on', 'snapshot_date') }}
),

coverage AS (
    SELECT
        snapshot_date,
        {% for days in [30, 90, 180, 365] %}{{ is_read(days) }} AS read_{{ days }}d, {% endfor %}
        {{ is_read(185, ago=180) }} AS read_half_year_before,
        {{ is_read(365, ago=365) }} AS read_year_before,
        sum(headlines) FILTER (age_days < 180) AS headlines_180d,
        sum(headlines) FILTER (age_days < 365) AS headlines_365d
    FROM aged_headlines
    GROUP BY snapshot_date
),

aged_mentions AS (
    SELECT snapshot_date, company_id, outlet, topic, snapshot_date - known_on AS age_days
    FROM {{ as_of('mentions', 730) }}
),

counts AS (
    SELECT
        snapshot_date,
        company_id,
        {% for days in [30, 90, 180, 365, 730] %}count(*) FILTER (age_days < {{ days }}) AS last_{{ days }}d, {% endfor %}
        {% for topic in topics %}count(*) FILTER (age_days < 365 AND topic = '{{ topic }}') AS {{ topic }}, {% endfor %}
        count(DISTINCT outlet) FILTER (age_days < 365) AS outlets,
        bit_count(bit_or(1 << (age_days // 31)) FILTER (age_days < 365)) AS months,
        min(age_days) AS days_since_mention
    FROM aged_mentions
    GROUP BY snapshot_date, company_id
),

-- A company has no mention only in a window through which it was looked for.
filled AS (
    SELECT
        population.*,
        headlines_180d,
        headlines_365d,
        {% for name, days in windows.items() %}
        read_{{ name }} AND coalesce(snapshot_date - since >= {{ days }}, true) AS read_{{ name }},
        {% endfor %}
        days_since_mention,
        {% for name in ['last_30d', 'last_90d', 'last_180d', 'last_365d', 'last_730d', 'outlets', 'months'] + topics %}
        coalesce({{ name }}, 0) AS {{ name }},
        {% endfor %}
    FROM {{ ref('population') }} AS population
    JOIN {{ ref('mention_coverage') }} USING (company_id)
    JOIN coverage USING (snapshot_date)
    LEFT JOIN counts USING (snapshot_date, company_id)
)

SELECT
    snapshot_date,
    company_id,
    if(read_30d, last_30d, NULL) AS mentions_30d,
    if(read_90d, last_90d, NULL) AS mentions_90d,
    if(read_365d, last_365d, NULL) AS mentions_365d,
    -- The volume of news drifts from year to year, and a share does not.
    if(read_365d, last_365d / headlines_365d, NULL) AS mention_share,
    if(read_180d AND read_half_year_before,
        (last_180d + 1) / ((last_365d - last_180d) * headlines_180d / (headlines_365d - headlines_180d) + 1),
        NULL) AS mention_trend,
    if(read_365d AND read_year_before, 2 * last_365d - last_730d, NULL) AS mentions_added,
    if(read_365d, outlets, NULL) AS mention_outlets,
    if(read_365d, months, NULL) AS mention_months,
    if(read_90d, days_since_mention, NULL) AS days_since_mention,
    {% for topic in topics %}if(read_365d, {{ topic }}, NULL) AS {{ topic }}_mentions, {% endfor %}
FROM filled
