{% set networks = ['facebook', 'instagram', 'linkedin', 'youtube', 'twitter', 'github', 'bluesky', 'mastodon'] %}

WITH moments AS (
    SELECT *, row_number() OVER (ORDER BY known_on, batch_id) AS recency
    FROM (SELECT DISTINCT known_on, batch_id FROM {{ ref('site_readings') }})
),

-- arg_max passes over nulls, so each figure comes from the latest reading that has it.
latest AS (
    SELECT
        snapshot_date, company_id,
        arg_max(status = 'parked', recency) AS site_is_parked,
        {% for column in ['country', 'team_linkedin_count', 'has_blog', 'blog_posts_last_year'] %}
        arg_max({{ column }}, recency) AS {{ column }},
        {% endfor %}
        {% for column in ['team_count', 'open_jobs', 'blog_posts_last_year'] %}
        -- The earlier figure is at least nine months old, and is compared only with a newer one.
        arg_max({{ column }}, recency) FILTER (NOT is_earlier)
            - arg_max({{ column }}, recency) FILTER (is_earlier) AS {{ column }}_change,
        {% endfor %}
        arg_max(team_count, recency) AS team_count,
        arg_max(open_jobs, recency) AS open_jobs,
        {% for network in networks %}
        arg_max({{ network }} IS NOT NULL, recency) FILTER (status = 'ok') AS has_{{ network }},
        {% endfor %}
    FROM (
        SELECT *, {{ known_by('known_on', 'snapshot_date - 270') }} AS is_earlier
        FROM {{ as_of('site_readings', days=730) }}
        JOIN moments USING (known_on, batch_id)
    )
    GROUP BY snapshot_date, company_id
)

SELECT latest.* RENAME (country AS site_country)
FROM latest
SEMI JOIN {{ ref('population') }} USING (snapshot_date, company_id)
